"""Pictures in the plain forms that every printer of ours draws as a browser does, and what those forms lose."""
