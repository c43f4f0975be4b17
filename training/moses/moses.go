// Package moses reads and writes a phrase-based or hierarchical model in Moses's text formats:
// moses.ini, tables of rules, a reordering table or a glue grammar, and ARPA files.
package moses

// separator parts the fields of a table's line.
const separator = " ||| "
