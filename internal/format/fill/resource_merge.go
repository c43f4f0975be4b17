package fill

import (
	"slices"
	"strings"
)

// A merger finds the segments and changes that give a target the messages of its source.
type merger struct {
	planner
	name    string // of the source
	editor  editor // of the target
	inPlace bool   // whether the target is the source itself

	segments []segment
	changes  []rearrangement // a group's come after those of its descendants
}

func (m *merger) merge(source, target *entry) {
	places := placesByKey(target)
	added := map[*entry][]*entry{} // by the child of target that they follow
	met := map[*entry]bool{}
	var last *entry
	gainsText := false
	for _, w := range m.plan(source) {
		place := places[w.key]
		if m.inPlace && w.key == w.from.key {
			place = w.from // even if its key is there twice
		}
		switch {
		case met[place]:
		case place != nil:
			m.update(w, place)
			met[place], last = true, place
		case source.whole || hasText(w.from):
			e := m.create(w, source.whole)
			added[last], places[w.key], met[e] = append(added[last], e), e, true
			gainsText = gainsText || hasText(e)
		}
	}
	if !gainsText {
		clear(added)
	}
	stays := func(e *entry) bool { return !m.inPlace || met[e] }
	m.recordChanges(rearrangement{parent: target, list: source.list}, added, stays)
}

// placesByKey lets the last of equal keys count, as applications do.
func placesByKey(group *entry) map[string]*entry {
	places := make(map[string]*entry, len(group.children))
	for _, e := range group.children {
		places[e.key] = e
	}
	return places
}

func hasText(e *entry) bool {
	return e.kind == messageEntry && !e.empty() || slices.ContainsFunc(e.children, hasText)
}

// update translates a wanted entry into the place that the target has for it, unless that is filled.
func (m *merger) update(w wanted, place *entry) {
	switch {
	case w.from.kind == groupEntry && (place.kind == groupEntry && place.list == w.from.list || place.empty()):
		m.merge(w.from, place)
	case w.from.kind != messageEntry || w.from.empty():
	case m.inPlace || place.empty():
		m.translate(w, place != w.from, func(value string) error { return m.editor.set(place, value) })
	}
}

// create makes an entry that the target lacks. It leaves out what has no text, unless a whole group holds that.
func (m *merger) create(w wanted, whole bool) *entry {
	whole = whole || w.from.whole
	e := new(*w.from)
	e.key, e.class, e.children = w.key, w.class, nil
	if e.kind == messageEntry && !e.empty() {
		m.translate(w, true, func(value string) error {
			e.translation = value
			return nil
		})
	}
	for _, child := range m.plan(w.from) {
		if whole || hasText(child.from) {
			e.children = append(e.children, m.create(child, whole))
		}
	}
	return e
}

// translate adds a segment. With always, use is given the value even if translation did not change it.
func (m *merger) translate(w wanted, always bool, use func(value string) error) {
	if w.from.parts != nil {
		m.translateParts(w.from, always, use)
		return
	}
	s := segment{texts: []string{w.from.text}, counts: w.counts, always: always, keepsLines: !w.from.wrapped}
	codes := w.from.codes
	if codes != nil {
		s.texts[0], s.html = codes.HTML(), true
	}
	s.splice = func(translations []string) error {
		if codes == nil {
			return use(m.editor.escape(translations[0]))
		}
		value, ok := codes.Restore(translations[0], m.editor.escape)
		if !ok {
			return codesDamaged(m.name, w.from.line)
		}
		return use(value)
	}
	m.segments = append(m.segments, s)
}

// translateParts calls use once the last of a message's parts is translated.
func (m *merger) translateParts(e *entry, always bool, use func(value string) error) {
	values := make([]string, len(e.parts))
	pending := 0
	for i, part := range e.parts {
		if part.kind == fixedEntry {
			values[i] = m.editor.escape(part.text)
			continue
		}
		pending++
		m.translate(wanted{from: part}, true, func(value string) error {
			values[i] = value
			pending--
			if pending > 0 {
				return nil
			}
			if whole := strings.Join(values, ""); always || whole != m.editor.escape(e.text) {
				return use(whole)
			}
			return nil
		})
	}
}

// recordChanges makes a change for each gap between the children that stay.
func (m *merger) recordChanges(c rearrangement, added map[*entry][]*entry, stays func(*entry) bool) {
	c.added = added[nil]
	for _, e := range append(slices.Clip(c.parent.children), nil) {
		if e != nil && !stays(e) {
			c.removed = append(c.removed, e)
			continue
		}
		c.before = e
		if c.added != nil || c.removed != nil {
			m.changes = append(m.changes, c)
		}
		c = rearrangement{parent: c.parent, list: c.list, after: e, added: added[e]}
	}
}

// rearrange makes the changes, once all that they add is translated.
func (m *merger) rearrange() error {
	for _, c := range m.changes {
		if err := m.editor.rearrange(c); err != nil {
			return err
		}
	}
	return nil
}
