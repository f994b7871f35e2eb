// A chart from a zero line. Every mark carries its value, so there is no axis to read.
#import "look.typ": colour

#let (navy, teal, muted) = (colour("navy"), colour("teal"), colour("muted"))
#let fills = (navy, teal, navy.lighten(45%), teal.lighten(50%), muted, navy.lighten(75%), teal.darken(35%), colour("line"))
#let tones = (rise: teal, fall: colour("alert"), quiet: navy.lighten(55%))
#let label-height = 13pt

#let paint(mark) = {
  let fill = tones.at(mark.tone, default: fills.at(mark.series))
  if mark.unverified { fill.lighten(65%) } else { fill }
}
#let span(marks) = {
  let ends = marks.map(mark => (mark.start, mark.end)).flatten()
  let (low, high) = (calc.min(0, ..ends), calc.max(0, ..ends))
  (low, if high == low { 1 } else { high })
}
#let centred(x, y, body) = place(dx: x - 40pt, dy: y - 5pt, box(width: 80pt, height: 10pt, align(center + horizon, body)))

#let upright(chart, size) = {
  let (low, high) = span(chart.marks)
  let plot = chart.height * 1pt
  let y(value) = label-height + (high - value) / (high - low) * plot
  let band = size.width / chart.categories.len()
  let lanes = if chart.kind == "columns" { chart.series.len() } else { 1 }
  let width = calc.min(52pt, 0.74 * band / lanes)
  let x(mark) = (mark.category + 0.5) * band + if lanes > 1 { (mark.series - (lanes - 1) / 2) * width } else { 0pt }
  set text(size: calc.min(8.5pt, if lanes > 1 { width } else { band } / 2.9))
  box(width: 100%, height: plot + label-height * if low < 0 { 2 } else { 1 }, {
    place(dy: y(0), line(length: 100%, stroke: 0.6pt + muted))
    for (mark, next) in chart.marks.zip(chart.marks.slice(1) + (none,)) {
      let (top, bottom) = (y(calc.max(mark.start, mark.end)), y(calc.min(mark.start, mark.end)))
      if chart.kind == "lines" {
        if next != none and next.series == mark.series and next.category == mark.category + 1 {
          place(line(start: (x(mark), y(mark.end)), end: (x(next), y(next.end)), stroke: 1.6pt + fills.at(mark.series)))
        }
        place(dx: x(mark) - 2.5pt, dy: y(mark.end) - 2.5pt, circle(radius: 2.5pt, fill: paint(mark)))
        centred(x(mark), y(mark.end) - 9pt, mark.label)
        continue
      }
      place(dx: x(mark) - width / 2, dy: top, rect(width: width - 1pt, height: calc.max(bottom - top, 0.6pt), fill: paint(mark)))
      if chart.kind == "bridge" and next != none {
        place(line(start: (x(mark) + width / 2, y(mark.end)), end: (x(next) - width / 2, y(mark.end)), stroke: 0.4pt + muted))
      }
      if chart.kind != "stacked" {
        centred(x(mark), if mark.start <= 0 and mark.end < 0 { bottom + 7pt } else { top - 7pt }, mark.label)
      } else if bottom - top > 8pt {
        let is_dark = luma(paint(mark)).components().first() < 60%
        centred(x(mark), (top + bottom) / 2, text(size: 7.5pt, fill: if is_dark { white } else { colour("ink") }, mark.label))
      }
    }
  })
  set text(size: calc.min(8.5pt, band / 5.6), hyphenate: true)
  grid(columns: (1fr,) * chart.categories.len(), align: center, ..chart.categories.map(name => pad(x: 1pt, name)))
}

#let lying(chart, size) = {
  let (low, high) = span(chart.marks)
  let names = calc.min(0.46 * size.width, calc.max(..chart.categories.map(name => measure(name).width)) + 1pt)
  let margin = if low < 0 { 32pt } else { 0pt }
  let x(value) = margin + (value - low) / (high - low) * (size.width - names - margin - 46pt)
  let height = if chart.height < 100 { 10pt } else { 13pt }
  let bar(mark) = box(width: 100%, height: height, {
    let (from, to) = (x(calc.min(0, mark.end)), x(calc.max(0, mark.end)))
    place(dx: from, rect(width: calc.max(to - from, 0.6pt), height: 100%, fill: paint(mark)))
    place(horizon + left, dx: if mark.end < 0 { from - measure(mark.label).width - 4pt } else { to + 4pt }, mark.label)
  })
  grid(
    columns: (names, 1fr),
    column-gutter: 8pt,
    row-gutter: 4pt,
    align: (right + horizon, left + horizon),
    ..chart.marks.map(mark => (chart.categories.at(mark.category), bar(mark))).flatten(),
  )
}

#let chart(chart) = block(breakable: false, width: 100%, {
  set text(size: 8.5pt)
  set block(spacing: 6pt)
  set par(spacing: 6pt, leading: 0.5em)
  let key(name, fill) = box[#box(width: 7pt, height: 7pt, fill: fill)#h(4pt)#name#h(10pt)]
  block(text(size: 9.5pt, weight: "bold", fill: navy, chart.title))
  if chart.series.len() > 1 { block(chart.series.zip(fills).map(pair => key(..pair)).join([ ])) }
  v(3pt)
  layout(size => if chart.kind == "bars" { lying(chart, size) } else { upright(chart, size) })
  if chart.caption != "" {
    v(3pt)
    block(text(size: 7.5pt, fill: muted, chart.caption))
  }
})
