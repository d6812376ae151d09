"""What both engines share: the page, the flow of the body, and a guard that reads the PDF back."""
