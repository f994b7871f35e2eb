// What the caller passes in: the shared look, and the content as data.
#let look = json(bytes(sys.inputs.look))
#let data = json(bytes(sys.inputs.data))
#let colour(name) = rgb(look.colours.at(name))
