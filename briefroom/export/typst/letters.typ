// Compiles as an archival PDF only if the fonts have every character of the data.
#import "look.typ": data, look
#set text(font: look.fonts)
#data
