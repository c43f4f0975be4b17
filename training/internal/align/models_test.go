package align

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// These tests hold each model against its definition, written out naively, over all alignments of tiny pairs.

const testStems = 8

func randomPair(random *rand.Rand, words, given int, scale float32) (*grid, *direction) {
	numbers := func(n, below int) (all []uint32) {
		for range n {
			all = append(all, uint32(random.IntN(below)))
		}
		return all
	}
	classes := []uint8{0, 1, 2, 3, 1, 2, 3, 1}
	d, g := newDirection(classes, classes), new(grid)
	d.null, d.tension = make([]float32, testStems), 6*random.Float32()
	for i := range d.tables {
		for at := range d.tables[i].weights {
			d.tables[i].weights[at] *= 0.2 + random.Float32()
		}
		d.tables[i].sum()
	}
	g.reset(numbers(words, testStems), numbers(given, testStems), &d)
	for j := range words {
		g.null[j] = scale * (0.01 + random.Float32())
		for i := range given {
			g.row(j)[i+1] = scale * (0.01 + random.Float32())
		}
	}
	return g, &d
}

func alignments(words, given int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for n := range int(math.Pow(float64(given+1), float64(words))) {
			a := make([]int, words)
			for j := range a {
				a[j], n = n%(given+1), n/(given+1)
			}
			if !yield(a) {
				return
			}
		}
	}
}

// A definition gives the choices that an alignment makes, and the rest of its probability but for the translations.
type definition func(g *grid, d *direction, a []int) (float64, []choice)

func defineModel1(g *grid, _ *direction, a []int) (float64, []choice) {
	return math.Pow(float64(len(g.given)+1), -float64(len(a))), nil
}

func defineModel2(g *grid, _ *direction, a []int) (p float64, choices []choice) {
	p = 1
	for j, i := range a {
		if centre := opposite(j, len(a), len(g.given)) + 1; i == 0 {
			p *= strayProbability
		} else {
			p *= 1 - strayProbability
			choices = append(choices, choice{offsets, len(g.given) - 1, i - centre, 1 - centre, len(g.given) - centre})
		}
	}
	return p, choices
}

func defineDiagonal(g *grid, d *direction, a []int) (float64, []choice) {
	p := 1.0
	for j, i := range a {
		total := 0.0
		for k := range g.given {
			total += math.Exp(-float64(d.tension) * distance(g, j, k))
		}
		if i == 0 {
			p *= strayProbability
		} else {
			p *= (1 - strayProbability) * math.Exp(-float64(d.tension)*distance(g, j, i-1)) / total
		}
	}
	return p, nil
}

func defineHMM(g *grid, _ *direction, a []int) (p float64, choices []choice) {
	p, state := 1.0, 0
	for _, i := range append(slices.Clone(a), len(g.given)+1) {
		if i == 0 {
			p *= nullProbability
		} else {
			p, choices, state = p*(1-nullProbability), append(choices, hmm{}.jump(g, state, i)), i
		}
	}
	return p, choices
}

func tablet(a []int, cept int) (positions []int) {
	for j, i := range a {
		if i == cept {
			positions = append(positions, j)
		}
	}
	return positions
}

// definePlacement is the distortion part of Model 3, 4 or 5.
func definePlacement(number int, g *grid, d *direction, a []int) (p float64, choices []choice) {
	m, centre, class, taken := len(a), -1, 0, make([]bool, len(a))
	vacancies := func(upTo int) int {
		return len(slices.DeleteFunc(slices.Clone(taken[:upTo+1]), func(t bool) bool { return t }))
	}
	p = 1
	for i := range g.given {
		positions, sum := tablet(a, i+1), 0
		for k, j := range positions {
			own, toCome, diagonal := int(d.classes[g.words[j]]), len(positions)-k-1, opposite(i, len(g.given), m)
			switch {
			case number == 3:
				p *= float64(k + 1)
				choices = append(choices, choice{distortions, m - 1, j - diagonal, -diagonal, m - 1 - diagonal})
			case number == 4 && k == 0:
				choices = append(choices, choice{heads, class*classCount + own, j - centre, -m, m})
			case number == 4:
				choices = append(choices, choice{followers, own, j - positions[k-1], 1, m})
			case k == 0:
				v := vacancies(centre)
				choices = append(choices, choice{
					vacantHeads, class*classCount + own, vacancies(j) - v, 1 - v, vacancies(m-1) - toCome - v,
				})
			default:
				v := vacancies(positions[k-1])
				choices = append(choices, choice{vacantOthers, own, vacancies(j) - v, 1, vacancies(m-1) - toCome - v})
			}
			taken[j], sum = true, sum+j
		}
		if positions != nil {
			centre, class = int(math.Ceil(float64(sum)/float64(len(positions)))), int(d.givenClasses[g.given[i]])
		}
	}
	return p, choices
}

func defineFertile(number int) definition {
	return func(g *grid, d *direction, a []int) (float64, []choice) {
		m, inserted := float64(len(a)), float64(len(tablet(a, 0)))
		if 2*inserted > m {
			return 0, nil
		}
		p, choices := definePlacement(number, g, d, a)
		for i, stem := range g.given {
			choices = append(choices, choice{fertilities, int(stem), len(tablet(a, i+1)), 0, len(a)})
		}
		binomial := math.Gamma(m-inserted+1) / math.Gamma(inserted+1) / math.Gamma(m-2*inserted+1)
		p = p * binomial * math.Pow(1-insertionProbability, m-2*inserted) * math.Pow(insertionProbability, inserted)
		return p, choices
	}
}

func onOffer(d *direction, c choice) (mass float64) {
	for value := c.from; value <= c.to; value++ {
		mass += float64(d.tables[c.table].weight(c.row, value))
	}
	return mass
}

func chance(d *direction, p float64, choices []choice) float64 {
	for _, c := range choices {
		p *= float64(d.tables[c.table].weight(c.row, c.value)) / onOffer(d, c)
	}
	return p
}

func joint(define definition, g *grid, d *direction, a []int) float64 {
	p, choices := define(g, d, a)
	for j, i := range a {
		if i == 0 {
			p *= float64(g.null[j])
		} else {
			p *= float64(g.row(j)[i])
		}
	}
	return chance(d, p, choices)
}

func near(a, b float64) bool { return math.Abs(a-b) <= 2e-4*max(1, math.Abs(b)) }

// checkExpectations runs a model, and compares all that it computes with sums over the alignments that list then gives.
func checkExpectations(t *testing.T, m model, define definition, g *grid, d *direction, list func() [][]int) {
	t.Helper()
	before := *g
	before.links, before.null = slices.Clone(g.links), slices.Clone(g.null)
	counts := d.newCounts()
	logLikelihood := m.posteriors(g, d, &counts)

	all, total := list(), 0.0
	for _, a := range all {
		total += joint(define, &before, d, a)
	}
	if !near(logLikelihood, math.Log(total)) {
		t.Fatalf("%T: log likelihood %v, not %v", m, logLikelihood, math.Log(total))
	}
	links, taken, offered := map[[2]int]float64{}, map[[2]int]float64{}, map[[2]int]float64{}
	for _, a := range all {
		share := joint(define, &before, d, a) / total
		for j, i := range a {
			links[[2]int{j, i}] += share
		}
		_, choices := define(&before, d, a)
		for _, c := range choices {
			at := func(value int) [2]int {
				return [2]int{c.table, c.row*d.tables[c.table].width + d.tables[c.table].column(value)}
			}
			taken[at(c.value)] += share
			for value := c.from; value <= c.to; value++ {
				offered[at(value)] += share / onOffer(d, c)
			}
		}
	}
	for j := range g.words {
		for i, got := range append([]float32{g.null[j]}, g.row(j)[1:len(g.given)+1]...) {
			if want := links[[2]int{j, i}]; !near(float64(got), want) {
				t.Fatalf("%T: the posterior at %d,%d is %v, not %v", m, j, i, got, want)
			}
		}
	}
	for table, tally := range counts.tallies {
		tally.settle(d.tables[table].width)
		for at := range tally.taken {
			key := [2]int{table, at}
			if !near(tally.taken[at].value(), taken[key]) || !near(tally.offered[at].value(), offered[key]) {
				t.Fatalf("%T: weight %v counts %v / %v, not %v / %v",
					m, key, tally.taken[at].value(), tally.offered[at].value(), taken[key], offered[key])
			}
		}
	}
}

func TestExactModelsEqualEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 8 {
		for m, define := range map[model]definition{
			model1{}: defineModel1, model2{}: defineModel2, diagonal{}: defineDiagonal, hmm{}: defineHMM,
		} {
			g, d := randomPair(random, 1+random.IntN(3), 1+random.IntN(12), 1)
			all := func() [][]int { return slices.Collect(alignments(len(g.words), len(g.given))) }
			checkExpectations(t, m, define, g, d, all)
		}
	}
}

// neighbourhood is centre, and the alignments one move or swap away.
func neighbourhood(centre []int, given int) (all [][]int) {
	for a := range alignments(len(centre), given) {
		var at []int
		for j := range a {
			if a[j] != centre[j] {
				at = append(at, j)
			}
		}
		if len(at) < 2 || len(at) == 2 && a[at[0]] == centre[at[1]] && a[at[1]] == centre[at[0]] {
			all = append(all, a)
		}
	}
	return all
}

var placements = []placement{3: model3{}, 4: model4{}, 5: model5{}}

func TestFertileModelsEqualEnumerationOfTheirNeighbourhood(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 12 {
		for number := 3; number <= 5; number++ {
			g, d := randomPair(random, 1+random.IntN(5), 1+random.IntN(4), 1)
			for j := range g.words { // so that no neighbour is remote
				g.null[j]++
				for i := range g.given {
					g.row(j)[i+1]++
				}
			}
			nearby := func() [][]int { return neighbourhood(g.climber.cepts, len(g.given)) }
			checkExpectations(t, fertile{placements[number]}, defineFertile(number), g, d, nearby)
			if slices.ContainsFunc(g.climber.neighbours, func(n neighbour) bool { return n.ratio > 1.001 }) {
				t.Errorf("Model %d stopped short of a summit", number)
			}
		}
	}
}

func TestMovesAndSwapsEqualRescoring(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 30 {
		number, size := 3+round%3, []int{4, 9, 80}[round/14]
		g, d := randomPair(random, size-random.IntN(3), size-random.IntN(3), 1)
		c, define := &g.climber, defineFertile(number)
		c.keepEmissions(g)
		c.start(g, d, placements[number])
		logProbability, own := c.logProbability(), joint(define, g, d, c.cepts)
		c.survey(0)
		if !near(logProbability, math.Log(own)) || len(c.neighbours) == 0 {
			t.Fatalf("Model %d scores %v as %v, not %v", number, c.cepts, logProbability, math.Log(own))
		}
		for i := 0; i < len(c.neighbours); i += 1 + len(c.neighbours)/150 {
			n := c.neighbours[i]
			undo := c.apply(n.change)
			if want := math.Log(joint(define, g, d, c.cepts) / own); !near(math.Log(n.ratio), want) {
				t.Fatalf("Model %d scores %+v to %v as %v, not %v", number, n.change, c.cepts, math.Log(n.ratio), want)
			}
			c.apply(undo)
		}
	}
}

func TestOnlyModel5IsNotDeficient(t *testing.T) {
	g, d := randomPair(rand.New(rand.NewPCG(7, 8)), 5, 3, 1)
	clear(g.words) // or the words, and so their classes, would differ from one placement to the next
	for number := 3; number <= 5; number++ {
		total := 0.0
		for a := range alignments(5, 3) {
			if len(tablet(a, 1)) == 2 && len(tablet(a, 2)) == 0 && len(tablet(a, 3)) == 2 {
				p, choices := definePlacement(number, g, d, a)
				total += chance(d, p, choices)
			}
		}
		if near(total, 1) != (number == 5) || total > 1.001 {
			t.Errorf("Model %d gives the placements of four words %v in all", number, total)
		}
	}
}

func TestLongPairsDoNotUnderflow(t *testing.T) {
	for m, length := range map[model]int{
		model1{}: MaxLength, model2{}: MaxLength, diagonal{}: MaxLength, hmm{}: 400, fertile{model4{}}: maxClimb,
	} {
		g, d := randomPair(rand.New(rand.NewPCG(3, 4)), length, length, 1e-7)
		for j := range length {
			g.row(j)[j+1] = 1e-2
		}
		counts := d.newCounts()
		logLikelihood := m.posteriors(g, d, &counts)
		if !(logLikelihood < -500 && logLikelihood > -20*float64(length)) {
			t.Errorf("%T: log likelihood %v", m, logLikelihood)
		}
		for j := range length {
			if p := g.row(j)[j+1]; !(p > 0.9 && p < 1.001) {
				t.Fatalf("%T: the evident link of word %d has posterior %v", m, j, p)
			}
		}
	}
}

func BenchmarkPosteriors(b *testing.B) {
	for name, m := range map[string]model{"hmm": hmm{}, "ibm4": fertile{model4{}}} {
		b.Run(name, func(b *testing.B) {
			g, d := randomPair(rand.New(rand.NewPCG(5, 6)), 25, 25, 1e-5)
			for j := range g.words {
				g.row(j)[1+(j+j%3)%25] = 0.3
			}
			links, null := slices.Clone(g.links), slices.Clone(g.null)
			for b.Loop() {
				copy(g.links, links)
				copy(g.null, null)
				m.posteriors(g, d, nil)
			}
		})
	}
}
