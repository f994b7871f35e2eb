// Grouped columns from a zero line. Every column carries its value, so there is no axis to read.
#import "look.typ": colour

#let fills = (colour("navy"), colour("teal"))
#let plot-height = 108pt
#let label-height = 13pt

#let chart(chart) = block(breakable: false, width: 100%, {
  set text(size: 8.5pt)
  set block(spacing: 6pt)
  let values = chart.groups.map(group => group.bars).flatten().filter(bar => bar != none).map(bar => bar.value)
  let (high, low) = (calc.max(0, ..values), calc.min(0, ..values))
  let unit = plot-height / if high == low { 1 } else { high - low }
  let zero = label-height + high * unit
  let height = label-height + plot-height + if low < 0 { label-height } else { 0pt }
  let width = calc.min(52pt, 340pt / (chart.groups.len() * chart.series.len()))

  let column(bar, fill) = box(width: width, height: height, if bar != none {
    let length = calc.abs(bar.value) * unit
    let paint = if bar.unverified { fill.lighten(65%) } else { fill }
    place(dy: if bar.value < 0 { zero } else { zero - length }, rect(width: 100%, height: length, fill: paint))
    let label = text(size: calc.min(8.5pt, width / 2.7), bar.label)
    let dy = if bar.value < 0 { zero + length + 4pt } else { zero - length - 10pt }
    place(top + center, dy: dy, box(width: 2 * width, align(center, label)))
  })
  let key(name, fill) = [#h(10pt)#box(width: 7pt, height: 7pt, fill: fill)#h(4pt)#name]

  grid(
    columns: (1fr, auto),
    text(size: 9.5pt, weight: "bold", fill: colour("navy"), chart.title),
    if chart.series.len() > 1 { chart.series.zip(fills).map(pair => key(..pair)).join() },
  )
  v(4pt)
  block({
    grid(
      columns: (1fr,) * chart.groups.len(),
      align: center,
      row-gutter: 6pt,
      ..chart.groups.map(group => stack(dir: ltr, spacing: 2pt, ..group.bars.zip(fills).map(pair => column(..pair)))),
      ..chart.groups.map(group => pad(x: 2pt, group.name)),
    )
    place(top, dy: zero, line(length: 100%, stroke: 0.6pt + colour("muted")))
  })
  if chart.caption != "" {
    v(3pt)
    text(size: 7.5pt, fill: colour("muted"), chart.caption)
  }
})
