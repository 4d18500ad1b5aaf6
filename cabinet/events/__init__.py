"""What passes between an organiser and the cabinet: the folder that an event is made from, and the client's export."""
