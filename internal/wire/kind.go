package wire

// kind is a message's first byte.
type kind uint8

func (*Refuse) kind() kind   { return 1 }
func (*Hello) kind() kind    { return 2 }
func (*List) kind() kind     { return 3 }
func (*Rooms) kind() kind    { return 4 }
func (*Welcome) kind() kind  { return 5 }
func (*Ready) kind() kind    { return 6 }
func (*Start) kind() kind    { return 7 }
func (*Bye) kind() kind      { return 8 }
func (*Input) kind() kind    { return 9 }
func (*Verdict) kind() kind  { return 10 }
func (*Seal) kind() kind     { return 11 }
func (*Hash) kind() kind     { return 12 }
func (*Agreed) kind() kind   { return 13 }
func (*Joined) kind() kind   { return 14 }
func (*Left) kind() kind     { return 15 }
func (*Owns) kind() kind     { return 16 }
func (*Pause) kind() kind    { return 17 }
func (*Paused) kind() kind   { return 18 }
func (*Resume) kind() kind   { return 19 }
func (*Resumed) kind() kind  { return 20 }
func (*SetDelay) kind() kind { return 21 }
func (*Delay) kind() kind    { return 22 }
func (*Desync) kind() kind   { return 23 }
func (*Lead) kind() kind     { return 24 }
func (*WantSave) kind() kind { return 25 }
func (*Save) kind() kind     { return 26 }
func (*Snapshot) kind() kind { return 27 }
func (*Loaded) kind() kind   { return 28 }
func (*NeedSave) kind() kind { return 29 }
func (*CaughtUp) kind() kind { return 30 }

func blank[T any, P interface {
	*T
	Message
}]() Message {
	return P(new(T))
}

// blanks makes an empty message of each kind.
var blanks = [...]func() Message{
	1: blank[Refuse], 2: blank[Hello], 3: blank[List], 4: blank[Rooms], 5: blank[Welcome],
	6: blank[Ready], 7: blank[Start], 8: blank[Bye], 9: blank[Input], 10: blank[Verdict],
	11: blank[Seal], 12: blank[Hash], 13: blank[Agreed], 14: blank[Joined], 15: blank[Left],
	16: blank[Owns], 17: blank[Pause], 18: blank[Paused], 19: blank[Resume], 20: blank[Resumed],
	21: blank[SetDelay], 22: blank[Delay], 23: blank[Desync], 24: blank[Lead], 25: blank[WantSave],
	26: blank[Save], 27: blank[Snapshot], 28: blank[Loaded], 29: blank[NeedSave], 30: blank[CaughtUp],
}
