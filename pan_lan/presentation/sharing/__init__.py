"""Who is at this screen: one person, or several who pass the device round."""
