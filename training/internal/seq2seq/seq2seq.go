// Package seq2seq trains the network of package network: by Adam, at a rate that rises over the first tenth
// of the steps and then falls to zero, with dropout, label smoothing, weight decay and clipped gradients.
//
// A step has three phases, each spread over the cores: shards of the batch go forward and back;
// blocks of weights sum their gradients over the shards; blocks are updated. No sum depends
// on which core made it, so the number of threads changes nothing.
package seq2seq

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/training/internal/extract"
)

// Options say what to train. The zero value is the default.
type Options struct {
	network.Design     // a Hidden of 0 is DefaultHidden
	Epochs         int // 0 for as many as suit the corpus
	// Unquantized keeps the weights in floats, and makes no shortlists.
	Unquantized bool
	// Checkpoint, if not empty, is a file in which training keeps its state, and from which it resumes.
	Checkpoint string
}

// DefaultHidden is the width of the network unless Options give another.
const DefaultHidden = 256

// Check says whether the options are within their limits.
func (o Options) Check() error {
	if o.Hidden < 0 || o.Hidden > network.MaxHidden || o.Hidden%network.HiddenUnit != 0 {
		return fmt.Errorf("the network's width is %d, but must be a multiple of %d up to %d",
			o.Hidden, network.HiddenUnit, network.MaxHidden)
	}
	if o.Epochs < 0 {
		return errors.New("the number of epochs cannot be negative")
	}
	return nil
}

const (
	sourcePieces, targetPieces   = 8000, 3500
	peakRate, decay, dropoutRate = 0.004, 0.05, 0.3
	beta1, beta2                 = 0.9, 0.98
	longestGradient              = 1 // for a piece
	// patience is how many epochs may pass with no better loss on the development set.
	patience = 5
)

// epochsFor is fourteen, or more if a small corpus needs more steps or a larger one can take them without overfitting.
// It is no more than fits in about twelve minutes on two cores, but at least three.
func epochsFor(pairs, pieces int) int {
	const steps, pairsForEpoch, budget = 5000, 2500, 13_000_000
	return min(max(14, steps*batchSize/pairs, pairs/pairsForEpoch), max(budget/pieces, 3), 30)
}

type trainer struct {
	Options
	*parameters
	examples, dev []example
	seed          uint64
	shards        []*shard
	pool          []float32
	state
}

// state is all that changes in training, but for the parameters.
type state struct {
	Run       uint64  `json:"run"` // its fingerprint
	Step      int     `json:"step"`
	Surprise  float64 `json:"surprise"` // of the current epoch so far, and its number of pieces
	Pieces    int     `json:"pieces"`
	BestLoss  float64 `json:"bestLoss"`
	BestEpoch int     `json:"bestEpoch"` // from 1
	best      []float32
}

// Train fits a network to text. It keeps the weights of the epoch that did best on dev, which may have no pairs.
func Train(text *extract.Bitext, dev []Pair, o Options, seed uint64, log progress.Log) (*network.Model, error) {
	t, m, err := newTrainer(text, dev, o, seed, log)
	if err == nil {
		err = t.run(math.MaxInt, log)
	}
	if err != nil {
		return nil, err
	}
	copy(t.weights, t.best)
	t.repackAll()
	for i := 0; i < len(m.Layers) && !o.Unquantized; i++ {
		m.Layers[i] = m.Layers[i].Quantized(network.IsEmbedding(i))
	}
	if !o.Unquantized {
		m.Likely = likelyPartners(t.examples, m.Source.Len())
	}
	return m, nil
}

func newTrainer(
	text *extract.Bitext, dev []Pair, o Options, seed uint64, log progress.Log,
) (*trainer, *network.Model, error) {
	stage := log.Start("pieces", 0)
	defer stage.Close()
	o.Hidden = cmp.Or(o.Hidden, DefaultHidden)
	m := &network.Model{Network: network.Network{Design: o.Design}}
	parallel.Each(2, func(side int) {
		if side == 0 {
			m.Source = learnPieces(text.Source, text.Pairs(), sourcePieces)
		} else {
			m.Target = learnPieces(text.Target, text.Pairs(), targetPieces)
		}
	})
	random := rand.New(rand.NewPCG(seed, 0))
	t := &trainer{
		Options:    o,
		parameters: newParameters(m, random),
		examples:   examplesOf(text, m),
		dev:        devExamples(dev, m),
		seed:       seed,
	}
	if len(t.examples) == 0 {
		return nil, nil, fmt.Errorf("every pair has over %d pieces of words on a side", network.MaxSource)
	}
	pieces := 0
	for _, e := range t.examples {
		pieces += len(e.target) + 1
	}
	t.Epochs = cmp.Or(o.Epochs, epochsFor(len(t.examples), pieces))
	t.pool = newPool(dropoutRate, random)
	for range batchSize / shardSize {
		t.shards = append(t.shards, newShard(t.parameters))
	}
	stage.Done("%d source and %d target; %d weights; %d epochs of %d pieces, with %s kernels",
		m.Source.Len(), m.Target.Len(), m.Parameters(), t.Epochs, pieces, kernel.Name())
	return t, m, t.resume(log)
}

// saveEvery is the most work that an interruption loses.
const saveEvery = time.Minute

// run trains to the end, or until so many steps have been taken in all.
func (t *trainer) run(until int, log progress.Log) error {
	perEpoch := parallel.Parts(len(t.examples), batchSize)
	total, first := t.Epochs*perEpoch, t.Step
	started, saved := time.Now(), time.Now()
	left := func() time.Duration {
		perStep := time.Since(started) / time.Duration(max(1, t.Step-first))
		return (perStep * time.Duration(total-t.Step)).Round(time.Second)
	}
	for epoch := t.Step / perEpoch; epoch < t.Epochs && epoch < t.BestEpoch+patience; epoch++ {
		batches := batchesOf(t.examples, rand.New(rand.NewPCG(t.seed, uint64(1+epoch))))[t.Step%perEpoch:]
		stage := log.Start(fmt.Sprintf("epoch %d/%d", epoch+1, t.Epochs), len(batches))
		t.sampling = epoch+1 < t.Epochs
		for i, batch := range batches {
			t.learn(batch, total)
			stage.Note("loss %.3f, %v left", t.Surprise/float64(t.Pieces), left())
			stage.Add(1)
			if i == len(batches)-1 {
				t.endEpoch(epoch+1, stage, left())
			}
			if t.Step == until || i == len(batches)-1 || time.Since(saved) > saveEvery {
				if err := t.save(); err != nil || t.Step == until {
					stage.Close()
					return err
				}
				saved = time.Now()
			}
		}
	}
	if t.BestEpoch < t.Epochs {
		log.Printf("keeping the weights of epoch %d", t.BestEpoch)
	}
	return nil
}

func (t *trainer) endEpoch(epoch int, stage *progress.Stage, left time.Duration) {
	t.sampling = false
	t.repackAll()
	loss, report := t.devLoss(), ""
	if len(t.dev) > 0 {
		report = fmt.Sprintf(", on dev %.3f", loss)
	}
	if epoch == 1 || loss <= t.BestLoss {
		t.BestLoss = loss
		t.BestEpoch = epoch
		t.best = append(t.best[:0], t.weights...)
	}
	stage.Done("loss %.3f%s; %v left", t.Surprise/float64(t.Pieces), report, left)
	t.Surprise, t.Pieces = 0, 0
}

// deal hands the pairs of a batch to the shards in turn, and runs do on the shards that get any.
// It returns those shards, with the sums of their surprises and of their target pieces.
func (t *trainer) deal(
	batch []*example, pool []float32, do func(*shard),
) (shards []*shard, surprise float64, pieces int) {
	shards = t.shards[:parallel.Parts(len(batch), shardSize)]
	parallel.Each(len(shards), func(i int) {
		s := shards[i]
		s.examples = s.examples[:0]
		s.dropout = dropout{pool, t.seed<<40 + uint64(t.Step*len(t.shards)+i)}
		for at := i; at < len(batch); at += len(shards) {
			s.examples = append(s.examples, batch[at])
		}
		do(s)
	})
	for _, s := range shards {
		surprise += s.surprise
		pieces += s.steps.Rows()
	}
	return shards, surprise, pieces
}

// learn takes one of so many steps.
func (t *trainer) learn(batch []*example, total int) {
	shards, surprise, pieces := t.deal(batch, t.pool, func(s *shard) {
		s.forward()
		s.back()
	})
	t.Step++
	t.Surprise += surprise
	t.Pieces += pieces
	length := t.gather(shards)
	step, warmUp := float64(t.Step), float64(total)/10
	rate := peakRate * min(step/warmUp, (float64(total)+1-step)/(float64(total)-warmUp), 1)
	t.update(kernel.AdamStep{
		Scale:   float32(min(1/float64(pieces), longestGradient/length)),
		Beta1:   beta1,
		Beta2:   beta2,
		Epsilon: 1e-9,
		Keep:    float32(1 - rate*decay),
		Rate:    float32(rate * math.Sqrt(1-math.Pow(beta2, step)) / (1 - math.Pow(beta1, step))),
	})
}

// devLoss is the mean surprise of a piece of the development set, or 0.
func (t *trainer) devLoss() float64 {
	total, count := 0.0, 0
	for _, batch := range batchesOf(t.dev, rand.New(rand.NewPCG(0, 0))) {
		_, surprise, pieces := t.deal(batch, nil, (*shard).forward)
		total, count = total+surprise, count+pieces
	}
	return total / float64(max(count, 1))
}
