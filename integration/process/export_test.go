package process

const MaxStarts = maxStarts
