package training

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/training/score"
)

// NoisyChannel is the setting p(target) × p(source | target), with a cost for jumps.
const NoisyChannel = "noisy-channel"

// SetWeights returns model with the weights of its search changed by each setting in turn:
// NoisyChannel, or groups of weights as a moses.ini has them, such as "LM0= 0.5 Distortion0= 0.3".
func SetWeights(model decoder.Parts, settings []string) (decoder.Parts, error) {
	if model.Kind == decoder.Neural {
		return model, errNoWeights
	}
	model.Weights = slices.Clone(model.Weights)
	for _, setting := range settings {
		if setting == NoisyChannel {
			clear(model.Weights)
			copy(model.Weights, feature.NoisyChannel())
		} else if err := setGroups(model.Weights, model.Features(), setting); err != nil {
			return model, fmt.Errorf("%q: %w", setting, err)
		}
	}
	model.Reordering.Tie(model.Weights[feature.Backward:])
	return score.Rank(model)
}

func setGroups(weights feature.Vector, groups []feature.Group, setting string) error {
	fields := strings.Fields(strings.NewReplacer("=", "= ", ",", " ").Replace(setting))
	if len(fields) == 0 {
		return errors.New("it sets nothing")
	}
	for len(fields) > 0 {
		at := slices.IndexFunc(groups, func(g feature.Group) bool {
			return strings.EqualFold(g.Name+"=", fields[0]) && g.Indexes[0] != feature.Neural
		})
		if at < 0 {
			return fmt.Errorf("expected %s, or NAME= and weights for a feature of the search, but found %s", NoisyChannel, fields[0])
		}
		for _, i := range groups[at].Indexes {
			fields = fields[1:]
			weight, err := strconv.ParseFloat(strings.Join(fields[:min(1, len(fields))], ""), 32)
			if err != nil || !(math.Abs(weight) < 1e6) {
				return fmt.Errorf("%s takes %d numbers", groups[at].Name, len(groups[at].Indexes))
			}
			weights[i] = float32(weight)
		}
		fields = fields[1:]
	}
	return nil
}
