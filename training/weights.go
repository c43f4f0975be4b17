package training

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
)

// NoisyChannel is the setting p(target) × p(source | target), with a cost for jumps.
const NoisyChannel = "noisy-channel"

// SetWeights returns a model with the weights of its search changed by each setting in turn: NoisyChannel, or groups
// of weights as a moses.ini has them, such as "LM0= 0.5 Distortion0= 0.3".
// The result shares memory with m: save it before closing m.
func SetWeights(m *decoder.Model, settings ...string) (*decoder.Model, error) {
	return derive(m, func(parts model.Parts) (_ model.Parts, err error) {
		if parts.Tables == nil {
			return parts, errNoWeights
		}
		for _, setting := range settings {
			if parts.Features, err = withSetting(parts.Features, setting); err != nil {
				return parts, fmt.Errorf("%q: %w", setting, err)
			}
		}
		return parts.Ranked(nil)
	})
}

// noisyChannel gives a weight of 1 to the first language model, each table's first score, and the costs
// of jumps and of copied words. All others get 0.
func noisyChannel(features feature.List) feature.List {
	weights := make(feature.Vector, features.Values())
	for f, own := range features.Split(weights) {
		firstLM := f.Type == feature.LanguageModel && f.Part == 0
		if firstLM || f.Type == feature.Table || f.Type == feature.Distortion || f.Type == feature.Unknown {
			own[0] = 1
		}
	}
	return features.WithWeights(weights)
}

func withSetting(features feature.List, setting string) (feature.List, error) {
	if setting == NoisyChannel {
		return noisyChannel(features), nil
	}
	fields := strings.Fields(strings.NewReplacer("=", "= ", ",", " ").Replace(setting))
	if len(fields) == 0 {
		return nil, errors.New("it sets nothing")
	}
	features = features.WithWeights(features.Weights())
	for len(fields) > 0 {
		at := slices.IndexFunc(features, func(f feature.Feature) bool {
			return strings.EqualFold(f.Name+"=", fields[0]) && f.Type != feature.Network
		})
		if at < 0 {
			return nil, fmt.Errorf(
				"expected %s, or NAME= and weights for a feature of the search, but found %s", NoisyChannel, fields[0])
		}
		f := features[at]
		if !parseWeights(f.Weights, fields[1:]) {
			return nil, fmt.Errorf("%s takes %d numbers", f.Name, len(f.Weights))
		}
		fields = fields[1+len(f.Weights):]
	}
	return features, nil
}

// parseWeights reads the first of some fields, and reports whether there are enough that are usable.
func parseWeights(weights feature.Vector, fields []string) bool {
	const largest = 1e6
	if len(fields) < len(weights) {
		return false
	}
	for i := range weights {
		weight, err := strconv.ParseFloat(fields[i], 32)
		if err != nil || math.IsNaN(weight) || math.Abs(weight) >= largest {
			return false
		}
		weights[i] = float32(weight)
	}
	return true
}
