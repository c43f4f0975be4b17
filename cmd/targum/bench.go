package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/bench"
	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/internal/run/progress"
)

func benchCommand() *cobra.Command {
	var options decoder.Options
	var moses2, plot string
	var rounds int
	var load bench.Load
	cmd := &cobra.Command{
		Use:   "bench (--model MODEL | --url URL) FILE",
		Short: "Measure translation speed, alone, against Moses2, or through a running server",
		Args:  cobra.ExactArgs(1),
	}
	popLimitFlag(cmd, &options.PopLimit)
	cmd.Flags().IntVar(&options.NBest, "nbest", 0, "measure lists of `N` translations with their features")
	cmd.Flags().IntVar(&rounds, "rounds", 3, "report the fastest of `N` passes")
	cmd.Flags().StringVar(&moses2, "moses2", "",
		"race this `PROGRAM` on one thread; CreateProbingPT and build_binary must lie beside it")
	cmd.Flags().StringVar(&plot, "plot", "", "draw the race's score against time into an SVG `FILE`")
	cmd.MarkFlagsMutuallyExclusive("moses2", "pop-limit")
	networkFlags(cmd, &options)
	for _, other := range []string{"nbest", "beam", "no-neural"} {
		cmd.MarkFlagsMutuallyExclusive("moses2", other)
	}
	cmd.Flags().StringVar(&load.URL, "url", "",
		"send the lines to the server at this `URL`, with any key in TARGUM_API_KEY")
	cmd.Flags().Float64Var(&load.Rate, "rate", 100, "with --url: send `N` requests a second")
	cmd.Flags().DurationVar(&load.Duration, "duration", 10*time.Second, "with --url: for this `TIME`")
	cmd.Flags().StringVar(&load.Source, "source", "",
		"with --url: the source language's `CODE`, if it has several models")
	cmd.Flags().StringVar(&load.Target, "target", "", "with --url: the target language's `CODE`, likewise")
	local := usingModel(cmd, func(model *decoder.Model, args []string) error {
		lines, err := readSources(model, args)
		switch {
		case err != nil:
			return err
		case rounds < 1:
			return errors.New("--rounds must be at least 1")
		case moses2 != "":
			if err := refuseThreads(cmd); err != nil {
				return err
			}
			return race(model, lines, moses2, plot, rounds)
		case plot != "":
			return errors.New("--plot draws a race, so it needs --moses2")
		}
		options.Features = options.NBest > 0
		return measure(model, lines, options, rounds)
	})
	cmd.MarkFlagsOneRequired("model", "url")
	for _, remote := range []string{"url", "rate", "duration", "source", "target"} {
		for _, other := range []string{"model", "pop-limit", "nbest", "beam", "no-neural", "rounds", "moses2", "plot"} {
			cmd.MarkFlagsMutuallyExclusive(remote, other)
		}
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if load.URL == "" {
			return local(cmd, args)
		}
		lines, err := readInput(args)
		if err != nil {
			return err
		}
		load.APIKey = os.Getenv("TARGUM_API_KEY")
		return drive(load, lines)
	}
	return cmd
}

func measure(model *decoder.Model, lines []string, options decoder.Options, rounds int) error {
	var best bench.Result
	for round := range rounds {
		result, err := bench.Measure(model, lines, options, parallel.Workers())
		if err != nil {
			return err
		}
		if round == 0 || result.Elapsed < best.Elapsed {
			best = result
		}
	}
	perWord := func(n int) float64 { return float64(n) / float64(max(best.Words, 1)) }
	var r report
	r.add("input", "%d lines, %d words", len(lines), best.Words)
	effort := fmt.Sprint("pop limit ", cmp.Or(options.PopLimit, model.DefaultPopLimit()))
	if model.Honours(decoder.Options{Beam: 1}) == nil {
		effort = fmt.Sprint("beam ", cmp.Or(options.Beam, decoder.DefaultBeam))
	}
	r.add("effort", "%s, threads %d", effort, parallel.Workers())
	r.add("words/s", "%.0f", best.WordsPerSecond())
	r.add("latency", "%s", best.Latencies)
	r.add("mean score", "%.4f", best.MeanScore)
	r.add("for each word", "%.1f options, %.1f candidates, %.1f scored exactly, %.1f hypotheses, %.1f LM probes",
		perWord(best.Options), perWord(best.Candidates), perWord(best.Scored),
		perWord(best.Hypotheses), perWord(best.Probes))
	r.add("allocations", "%.1f a line", float64(best.Allocations)/float64(len(lines)))
	return r.print()
}

func race(model *decoder.Model, lines []string, program, plot string, rounds int) (err error) {
	folder, err := os.MkdirTemp("", "targum-race-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	log := progress.Log{Out: os.Stderr}
	stage := log.Start("convert", 0)
	defer stage.Close()
	peer, err := bench.NewMoses2(program, model, lines, folder)
	if err != nil {
		return err
	}
	stage.Done("the model in Moses2's binary formats")
	result, err := bench.RunRace(model, peer, lines, rounds, log.Out)
	if err != nil {
		return err
	}
	var r report
	r.add("decoder", "pop limit\tmean score\twords/s\tTargum at that score")
	for _, p := range result.Targum {
		r.add("Targum", "%d\t%.4f\t%.0f\t", p.PopLimit, p.Score, float64(result.Words)/p.Seconds)
	}
	for _, p := range result.Moses {
		verdict := "not reached"
		if seconds, ok := result.Targum.SecondsFor(p.Score); ok {
			verdict = fmt.Sprintf("%.0f words/s, %.1f×", float64(result.Words)/seconds, p.Seconds/seconds)
		}
		r.add("Moses2", "%d\t%.4f\t%.0f\t%s", p.PopLimit, p.Score, float64(result.Words)/p.Seconds, verdict)
	}
	log.Printf("Moses2 also takes %.1f s to load", result.MosesLoading)
	if err := r.print(); err != nil || plot == "" {
		return err
	}
	return os.WriteFile(plot, []byte(result.SVG()), 0o666)
}
