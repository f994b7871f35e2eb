// A whole document. Its text arrives as strings, which typst shows and never evaluates.
#import "look.typ": colour, data, look
#import "chart.typ": chart

#let classification = text(weight: "bold", tracking: 0.6pt, fill: rgb(data.classification_colour), data.classification)

#let sized(points) = points * data.font * 1pt
#let gap(points) = points * if data.compact { 0.62pt } else { 1pt }

#set document(title: if data.name != "" { data.name })
#set text(font: look.fonts, size: sized(10), fill: colour("ink"), lang: data.language)
#set par(leading: if data.compact { 0.58em } else { 0.68em }, spacing: 1em)
#set page(
  paper: "a4",
  margin: (x: data.margin * 1mm, top: (data.margin + 2) * 1mm, bottom: (data.margin + data.spare) * 1mm),
  header: align(right, text(size: 7.5pt, classification)),
  footer: context text(size: 7.5pt, fill: colour("muted"))[#data.short_name #h(1fr) #counter(page).display("1 / 1", both: true)],
)
#show title: set text(size: if data.small_title { 16pt } else { 21pt }, weight: "bold", fill: colour("navy"))
#show heading: set text(size: sized(10.5), fill: colour("navy"))
#show heading: set block(above: gap(14), below: gap(9))
#show heading.where(level: 1): set text(size: sized(if data.compact { 11.5 } else { 13 }))
#show heading.where(level: 1): set block(above: gap(20), below: gap(10))

#let styles = (
  bold: strong,
  italic: emph,
  strike: strike,
  code: text.with(font: "DejaVu Sans Mono", size: 0.88em),
  aside: text.with(size: 0.88em, fill: colour("muted")),
)

#let span(span) = {
  let body = span.styles.fold([#span.text], (body, name) => styles.at(name)(body))
  if span.mark != "" {
    highlight(fill: colour("alert_tint"), extent: 1pt, text(size: 0.9em, weight: "bold", fill: colour("alert"), body))
  } else if span.source != none {
    link(label("source-" + str(span.source)), text(size: 0.85em, fill: colour("link"), body))
  } else if span.citation {
    text(size: 0.85em, body)
  } else if span.link != "" {
    link(span.link, text(fill: colour("link"), body))
  } else { body }
}
#let spans(items) = items.map(span).join()

#let hanging(marker, body, indent: 0pt, width: 14pt, sticky: false) = block(
  sticky: sticky,
  above: if data.compact { 0.75em } else { 0.9em },
  below: if data.compact { 0.75em } else { 0.9em },
  inset: (left: indent),
  grid(columns: (width, 1fr), marker, body),
)

#let rows(item) = block(above: gap(10), below: gap(14), breakable: not item.keep_whole, {
  set text(size: item.size * 1pt)
  table(
    columns: item.shares.map(share => share * 1fr),
    align: item.alignments.map(name => (left: start, center: center, right: end).at(name)),
    inset: (x: 0.65em, y: if data.compact { 0.48em } else { 0.62em }),
    stroke: (x, y) => (bottom: 0.5pt + colour("line")),
    fill: (x, y) => if y == 0 { colour("navy") },
    table.header(..item.header.map(cell => align(bottom, text(fill: white, weight: "bold", cell.map(span => span.text).join())))),
    ..item.cells.map(spans),
  )
})

#let indent(depth) = 14pt * calc.min(depth, 8)
#let kinds = (
  heading: item => heading(level: item.level, spans(item.spans)),
  body: item => block(above: 10pt, below: 10pt, sticky: item.leads, inset: (left: indent(item.depth)), par(spans(item.spans))),
  item: item => hanging(
    if item.number == none { text(fill: colour("teal"), if item.depth > 1 [–] else [•]) } else { str(item.number) + "." },
    spans(item.spans),
    indent: indent(item.depth - 1),
    width: if item.number == none { 14pt } else { 9pt + 6pt * str(item.number).len() },
    sticky: item.leads,
  ),
  quote: item => block(inset: (left: 10pt, y: 3pt), stroke: (left: 2pt + colour("line")), spans(item.spans)),
  code: item => block(width: 100%, inset: 8pt, fill: colour("tint"), raw(item.spans.at(0).text, block: true)),
  source: item => text(size: sized(if data.compact { 7.5 } else { 8.5 }), hanging(
    [#("[" + str(item.number) + "]")#label("source-" + str(item.number))],
    spans(item.spans),
    width: 24pt,
    sticky: item.leads,
  )),
  footer: item => block(
    above: gap(18),
    width: 100%,
    inset: (top: 8pt),
    stroke: (top: 0.5pt + colour("line")),
    text(size: 8pt, fill: colour("muted"), spans(item.spans)),
  ),
  rule: item => line(length: 100%, stroke: 0.5pt + colour("line")),
  table: rows,
  chart: item => block(above: gap(16), below: gap(14), chart(item.chart)),
)

#if data.name != "" {
  block(width: 100%, inset: (bottom: gap(11)), below: gap(14), stroke: (bottom: 1.5pt + colour("teal")), title(spans(data.title)))
}
#let show-all(items) = for item in items { kinds.at(item.kind)(item) }
#let quadrants(item) = block(above: gap(14), below: gap(14), grid(
  columns: (1fr, 1fr),
  gutter: 7pt,
  inset: 9pt,
  fill: colour("tint"),
  stroke: (top: 1.5pt + colour("navy")),
  ..item.names.zip(item.cells).map(((name, items)) => grid.cell(breakable: items.len() > 8, {
    heading(level: 1, name)
    set text(size: sized(9.5))
    show-all(items)
  })),
))
#for item in data.blocks { if item.kind == "quadrants" { quadrants(item) } else { show-all((item,)) } }
