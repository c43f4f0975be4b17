package moses

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/model"
)

// ignoredSettings change how hard Moses searches, what it reports or how it runs, but not its model.
var ignoredSettings = strings.Fields(`
	stack s stack-diversity beam-threshold b early-discarding-threshold translation-option-threshold
	max-partial-trans-opt max-trans-opt-per-coverage disable-discarding rule-limit time-out segment-time-out
	cube-pruning-pop-limit cube-pruning-diversity cube-pruning-lazy-scoring cube-pruning-deterministic-search

	verbose v description show-weights start-translation-id print-id output-hypo-score output-unknowns
	report-segmentation report-segmentation-enriched report-all-factors print-all-derivations
	translation-details tree-translation-details translation-all-details
	print-alignment-info alignment-output-file sort-word-alignment
	output-word-graph output-search-graph output-search-graph-extended unpruned-search-graph
	output-search-graph-slf output-search-graph-pb output-search-graph-hypergraph include-lhs-in-search-graph
	n-best-list labeled-n-best-list n-best-trees n-best-factor report-all-factors-in-n-best lattice-samples
	include-segmentation-in-n-best print-alignment-info-in-n-best

	threads input-file no-cache clean-lm-cache use-persistent-cache persistent-cache-size minphr-memory minlexr-memory
	server daemon serial server-port server-log server-maxconn server-maxconn-backlog server-timeout
	server-keepalive-maxconn server-keepalive-timeout session-timeout session-cache-size`)

// idleSettings do nothing without a feature or a switch that is refused.
var idleSettings = strings.Fields(`
	factor-delimiter lmodel-dub unknown-word-prefix unknown-word-suffix
	mbr-size mbr-scale lmbr-p lmbr-r lmbr-thetas lmbr-map-weight lmbr-pruning-factor lattice-hypo-set`)

// lackedSwitches change the translation when they are on.
var lackedSwitches = strings.Fields(`
	drop-unknown mark-unknown always-create-direct-transopt lmodel-oov-feature phrase-drop-allowed
	early-distortion-cost monotone-at-punctuation minimum-bayes-risk lminimum-bayes-risk consensus-decoding
	decoding-graph-backoff recover-input-path source-label-overlap`)

// allowedValues lists those that Targum has, for the settings that are a choice.
var allowedValues = map[string][]string{
	"inputtype":        {"0", "3"},
	"search-algorithm": {"0", "1", "3", "5"},
	"output-factors":   {"0"},
	"non-terminals":    {"X"},
	"xml-input":        {"pass-through", "exclusive"},
}

// applySettings reports each section that Targum lacks, once.
func (c *Config) applySettings(settings []entry) error {
	var faults []error
	refused := map[string]bool{}
	for _, e := range settings {
		err := c.apply(e)
		if err != nil && !refused[e.section] {
			faults = append(faults, e.errorf("%w", err))
			refused[e.section] = true
		}
	}
	return errors.Join(faults...)
}

// apply takes one line of a setting.
func (c *Config) apply(e entry) (err error) {
	value := e.value()
	allowed, choice := allowedValues[e.section]
	if choice && !slices.Contains(allowed, value) {
		return fmt.Errorf("Targum lacks [%s] %s; it has %s", e.section, value, strings.Join(allowed, ", "))
	}
	switch e.section {
	case "input-factors":
		if value != "0" {
			c.notef("the model uses only factor 0: give it words without their other factors")
		}
	case "xml-input":
		if value == "exclusive" {
			c.notef("for [xml-input], translate with --format moses")
		}
	case "distortion-limit":
		c.distortionLimit, err = number("the distortion limit", value, model.NoLimit, model.MaxDistortion)
	case "max-phrase-length":
		c.maxPhrase, err = number("the phrase length", value, 1, math.MaxInt32)
	case "max-chart-span":
		var span int
		span, err = number("the span of a rule", value, 1, math.MaxInt32)
		c.spans = append(c.spans, span)
	case "weight":
		name := strings.TrimSuffix(e.fields[0], "=")
		return fmt.Errorf("%s has weights, but is not a feature that the file declares", name)
	default:
		if !isHarmless(e) {
			return fmt.Errorf("Targum lacks the setting [%s]", e.section)
		}
	}
	return err
}

func isHarmless(e entry) bool {
	if slices.Contains(lackedSwitches, e.section) {
		return isOff(e.value())
	}
	_, choice := allowedValues[e.section]
	return choice || slices.Contains(ignoredSettings, e.section) || slices.Contains(idleSettings, e.section)
}
