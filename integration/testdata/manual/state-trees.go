package manual

var (
	Energy attributes.Attribute[int32]
	gain   func(int32) statetree.Task[senses]
	data   []byte
)

type senses struct{ energy int32 }
