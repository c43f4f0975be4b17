package bench

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// The plot's size and margins, in pixels.
const (
	plotWidth, plotHeight    = 720, 400
	left, right, top, bottom = 78, 24, 20, 52
)

// SVG draws mean model score against time for a source word, on a logarithmic scale.
func (r Race) SVG() string {
	micros := func(p Point) float64 { return p.Seconds * 1e6 / float64(r.Words) }
	worst, best, quickest, slowest := r.Moses[0].Score, math.Inf(-1), math.Inf(1), 0.0
	for _, p := range slices.Concat(r.Targum, r.Moses) {
		best, quickest, slowest = max(best, p.Score), min(quickest, micros(p)), max(slowest, micros(p))
	}
	margin := max(best-worst, 1e-3) / 12
	worst -= margin
	best += margin
	quickest /= 1.2
	slowest *= 1.3
	x := func(t float64) float64 {
		return left + (plotWidth-left-right)*math.Log(t/quickest)/math.Log(slowest/quickest)
	}
	y := func(score float64) float64 { return top + (plotHeight-top-bottom)*(best-score)/(best-worst) }

	var svg strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	label := func(x, y float64, anchor, colour, text string) {
		add(`<text x="%.1f" y="%.1f" text-anchor="%s" fill="%s">%s</text>`, x, y, anchor, colour, text)
	}
	add(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="13">`,
		plotWidth, plotHeight)
	add(`<rect width="100%%" height="100%%" fill="#fff"/>`)
	for _, t := range roundNumbers(quickest, slowest) {
		add(`<path d="M%.1f %dV%d" stroke="#e4e4e4"/>`, x(t), top, plotHeight-bottom)
		label(x(t), plotHeight-bottom+18, "middle", "#444", fmt.Sprint(t))
	}
	step := roundNumbers((best-worst)/8, best-worst)[0]
	for score := math.Ceil(worst/step) * step; score < best; score += step {
		add(`<path d="M%d %.1fH%d" stroke="#e4e4e4"/>`, left, y(score), plotWidth-right)
		label(left-6, y(score)+4, "end", "#444", fmt.Sprintf("%.*f", max(0, -int(math.Floor(math.Log10(step)))), score))
	}
	label((plotWidth+left)/2, plotHeight-10, "middle", "#444",
		"microseconds for a source word, one thread (numbers on the curves are pop limits)")
	add(`<text transform="translate(16 %d) rotate(-90)" text-anchor="middle" fill="#444">mean model score</text>`,
		(plotHeight-bottom+top)/2)
	for i, c := range []struct {
		name, colour string
		points       Curve
	}{{"Targum", "#0b6bcb", r.Targum}, {"Moses2", "#c2410c", r.Moses}} {
		path := ""
		for _, p := range c.points {
			if p.Score < worst {
				continue
			}
			path += fmt.Sprintf("%.1f,%.1f ", x(micros(p)), y(p.Score))
			add(`<circle cx="%.1f" cy="%.1f" r="3.5" fill="%s"/>`, x(micros(p)), y(p.Score), c.colour)
			if slices.Contains(mosesLimits, p.PopLimit) {
				label(x(micros(p))+5, y(p.Score)+16, "start", c.colour, fmt.Sprint(p.PopLimit))
			}
		}
		add(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/>`, path, c.colour)
		label(plotWidth-right-12, float64(plotHeight-bottom-40+22*i), "end", c.colour, "● "+c.name)
	}
	add("</svg>")
	return svg.String()
}

// roundNumbers lists the numbers between two positive bounds that are 1, 2 or 5 times a power of ten.
func roundNumbers(least, most float64) (numbers []float64) {
	for power := int(math.Floor(math.Log10(least))); math.Pow10(power) <= most; power++ {
		for _, digit := range []float64{1, 2, 5} {
			if n := digit * math.Pow10(power); least <= n && n <= most {
				numbers = append(numbers, n)
			}
		}
	}
	return numbers
}
