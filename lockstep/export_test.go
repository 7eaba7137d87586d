package lockstep

var ListRooms = list
