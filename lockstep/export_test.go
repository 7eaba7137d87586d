package lockstep

var ListRooms = list

const MaxSteps = maxSteps
