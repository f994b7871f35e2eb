// The chart alone, for the browser and for Word.
#import "look.typ": colour, data, look
#import "chart.typ": chart
#set page(width: 470pt, height: auto, margin: 6pt, fill: white)
#set text(font: look.fonts, fill: colour("ink"))
#chart(data)
