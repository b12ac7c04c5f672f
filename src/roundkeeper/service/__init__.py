"""The one way in for every interface: `Service.execute` to change anything, and `Service.read` to look."""
