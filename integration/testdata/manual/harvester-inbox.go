package manual

var (
	inbox *harvester.Inbox
	think func(*harvester.Window) error
)
