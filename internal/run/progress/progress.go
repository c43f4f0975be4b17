// Package progress reports long work: with bars on a terminal, and with plain lines elsewhere.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// A Log reports one stage at a time. The zero Log reports nothing.
type Log struct{ Out io.Writer }

// Printf writes a line. No stage may be open.
func (l Log) Printf(format string, args ...any) {
	if l.Out != nil {
		_, _ = fmt.Fprintf(l.Out, format+"\n", args...) // work goes on even if nobody listens
	}
}

// A Stage is a piece of work under way. Add may be called concurrently, and on a nil Stage.
type Stage struct {
	log         Log
	name        string
	start       time.Time
	total       int64
	done, lines atomic.Int64
	note        atomic.Pointer[string]
	screen      *mpb.Progress
	bar         *mpb.Bar
}

// quietFor is the time between plain lines about one stage.
const quietFor = 15 * time.Second

// Start opens a stage of total steps; 0 if their number is unknown.
func (l Log) Start(name string, total int) *Stage {
	s := &Stage{log: l, name: name, start: time.Now(), total: int64(total)}
	s.note.Store(new(""))
	if file, ok := l.Out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		filler, amount := mpb.BarFillerBuilder(mpb.BarStyle()), decor.Percentage(decor.WCSyncSpace)
		if total == 0 {
			filler = mpb.SpinnerStyle().PositionLeft()
			amount = decor.CurrentNoUnit("%d", decor.WCSyncSpace)
		}
		s.screen = mpb.New(mpb.WithOutput(file), mpb.WithWidth(40))
		note := decor.Any(func(decor.Statistics) string { return *s.note.Load() })
		s.bar = s.screen.New(s.total, filler, mpb.BarRemoveOnComplete(),
			mpb.PrependDecorators(decor.Name(fmt.Sprintf("%-14s", name))),
			mpb.AppendDecorators(amount, decor.Elapsed(decor.ET_STYLE_GO, decor.WCSyncSpace), note))
	}
	return s
}

// Add records n more steps.
func (s *Stage) Add(n int) {
	if s == nil {
		return
	}
	if s.bar != nil {
		s.bar.IncrBy(n)
		return
	}
	done := s.done.Add(int64(n))
	if due := int64(time.Since(s.start) / quietFor); s.lines.Swap(due) < due {
		if s.total > 0 {
			s.line(fmt.Sprintf("%d%% so far%s", 100*done/s.total, *s.note.Load()))
		} else {
			s.line(fmt.Sprintf("%d so far", done))
		}
	}
}

// Note sets what to say beside the share that is done.
func (s *Stage) Note(format string, args ...any) {
	s.note.Store(new("; " + fmt.Sprintf(format, args...)))
}

// Close takes the bar off the screen. It may be called more than once, and after Done.
func (s *Stage) Close() {
	if s.bar != nil {
		s.bar.Abort(true)
		s.screen.Wait()
		s.bar = nil
	}
}

// Done closes the stage, and leaves a line with its time and result.
func (s *Stage) Done(format string, args ...any) {
	s.Close()
	s.line(fmt.Sprintf(format, args...))
}

func (s *Stage) line(text string) {
	s.log.Printf("%-14s %6.1f s  %s", s.name, time.Since(s.start).Seconds(), text)
}
