"""What the browser workspace and the API share as servers."""
