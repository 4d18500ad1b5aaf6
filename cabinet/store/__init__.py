"""The store keeps everything that outlasts a power cut: settings, money, scores and events."""
