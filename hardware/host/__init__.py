"""The computer that runs the cabinet: its watchdog, health, power and clock, and the doctor's checks."""
