"""Gets the cabinet on a network, by cable, Wi-Fi or its own hotspot, through NetworkManager."""
