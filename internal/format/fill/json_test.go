package fill

import (
	"encoding/json"
	"testing"
)

var jsonCases = []resourceCase{
	{name: "values.json", target: "de", file: `{
  "$schema": "schema", "locale": "en", "home": "https://example.org/a", "tint": "#ffcc00", "tag": "en-GB",
  "on": true, "n": 1e3, "none": null, "empty": "", "day": "MMM D, YYYY", "type": "button",
  "a.b": "«Say \"no\"\n→SAY \"NÖ\"\n»",
  "list": ["«one→ÖNE»", 2, {"type": "«Type→TYPE»"}],
  "error": {"message": "«Oops→ÖÖPS»", "description": "«It failed→IT FAILED»"},
  "link": "«See $t(a.b, {\"n\": 1}) <b>or</b> %name%→SEE $t(a.b, {\"n\": 1}) <b>ÖR</b> %name%»",
  "break": "«Save the file\nand quit→SAVE THE FILE\nAND QUIT»",
  "vue": "«no cats | @:cat cats→NÖ CATS | @:cat CATS»",
  "twice": "«a→A»", "twice": "«b→B»"
}`},
	{name: "escapes.json", target: "de", file: `["«caf\u00E9 or a\/b 😀→CAFÉ ÖR A\/B 😀»"]`},
	{name: "ascii.json", target: "de", file: `["«caf\u00e9 \ud83d\ude00 o→CAF\u00c9 \ud83d\ude00 \u00d6»"]`},
	{name: "plurals.json", target: "ru", file: `{
	"n_zero": "«none→NÖNE»",
	"n_one": "{{count}} «file→FILE-A»",«→
	"n_few": "{{count}} FILE-B",
	"n_many": "{{count}} FILE-C",»
	"n_other": "{{count}} «files→FILE-B»",
	«"place_ordinal_one": "first",
	"place_ordinal_two": "second",
	→»"place_ordinal_other": "«later→LATER»",
	"step_one": "«a→A»", "step_two": "«b→B»", "step_other": "«c→C»", "reason_other": "«d→D»",
	"bare": {"one": "«file→FILE»", «→"few": "FILE-B", "many": "FILE-C", »"other": "«files→FILE-B»"},
	"old": {
		«"n": "{{count}} file",
		"n_plural": "{{count}} files"→"n_0": "{{count}} FILE-A",
		"n_1": "{{count}} FILE-B",
		"n_2": "{{count}} FILE-C"»
	}
}`},
	{name: "one form.json", target: "ja", file: `{«"n_one":"a",→»"n_other":"«b→B»"«,"m_one":"c"→»,"m_other":"«d→D»"}`},
	{name: "old.json", target: "de", file: `{"n": "«a file→A FILE»", "n_plural": "{{count}} «cats→CATS»"}`},
	{name: "messages.json", target: "de", file: `{"hi": {"message": "«Hi $USER$→HI $USER$»", "description": "Greets",
 "placeholders": {"user": {"content": "$1", "example": "Ann"}}}}`},
	{name: "formatjs.json", target: "de", file: `{"x": {"defaultMessage": "«Hi→HI»", "description": "Greets"}}`},
	{name: "app.arb", target: "pt-BR", file: `{"@@locale": "«en→pt_BR»", "@@author": "Ann", "a_one": "«a→A»",
"a_other": "«b→B»", "@a_other": {"description": "Shown"}}`},

	{name: "update.json", target: "ru", source: `{"first": "a", "kept": "b", "url": "https://example.org/",
		"empty": "c", "null": "d", "new": {"deep": {"e": "e", "on": true}, "list": ["f", 1]}, "bare": {"g": "g"},
		"n_one": "{{count}} file", "n_other": "{{count}} files", "short": ["h", "i"], "other kind": {"j": "j"}}`,
		file: `{
    «→"first" : "A",
    »"kept" : "\u0431 б",
    "own" : "x",
    "empty" : "«→C»",
    "null" : «null→"D",
    "new" : {
        "deep" : {
            "e" : "E"
        },
        "list" : [
            "F",
            1
        ]
    }»,
    "bare" : {«→
        "g" : "G"
    »},
    "n_one" : "y",«→
    "n_few" : "{{count}} FILE-B",
    "n_many" : "{{count}} FILE-C",»
    "n_other" : "z",
    "short" : ["w"«→, "I"»],
    "other kind" : "v"
}`},
	{name: "messages.json", target: "de", source: `{"a": {"message": "a", "description": "x"},
		"b": {"message": "b $N$", "placeholders": {"n": {"content": "$1"}}}}`,
		file: `{"a":{"message":"y"}«→,"b":{"message":"B $N$","placeholders":{"n":{"content":"$1"}}}»}`},
	{name: "flat.json", target: "de", source: `{"a": {"defaultMessage": "a"}, "b": {"defaultMessage": "b"}}`,
		file: `{"a": "x"«→, "b": "B"»}`},
	{name: "ids.json", target: "de", source: `[{"id": "a", "translation": "a"}, {"id": "b", "translation": "b"}]`,
		file: `[«→{"id": "a", "translation": "A"}, »{"id": "b", "translation": "x"}]`},
	{name: "update.arb", target: "de", source: `{"a": "a", "@a": {"description": "x"}, "b": "b", "c": "c"}`,
		file: `{"@@locale": "de", «→"a": "A", »"b": "y", "@b": {}«→, "c": "C"»}`},
}

func TestJSON(t *testing.T) { checkResources(t, jsonCases) }

func FuzzJSON(f *testing.F) { fuzzResource(f, "a.json", jsonCases, json.Unmarshal) }

func FuzzARB(f *testing.F) { fuzzResource(f, "a.arb", jsonCases, json.Unmarshal) }
