from browser import browser as browser
