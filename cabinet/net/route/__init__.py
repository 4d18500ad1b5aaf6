"""A route of cabinets on an MQTT broker: each publishes its report, and the owner reads them all."""
