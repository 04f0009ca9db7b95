"""What Mudcraft and Lights Out share."""
