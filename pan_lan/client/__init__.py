"""What a guest does about a message or a tick. It takes the time as an argument."""
