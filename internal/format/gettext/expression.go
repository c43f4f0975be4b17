package gettext

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// An expression is one in C, of the unsigned number n.
type expression func(n uint64) uint64

// maxExpression bounds an expression's bytes, and so its depth. The longest in use have about 400.
const maxExpression = 2000

var expressionToken = regexp.MustCompile(`\d+|[=!<>]=|&&|\|\||\S`)

// precedence lists the binary operators, the loosest first.
var precedence = [][]string{{"||"}, {"&&"}, {"==", "!="}, {"<", ">", "<=", ">="}, {"+", "-"}, {"*", "/", "%"}}

// An expressionParser reads by recursive descent, and keeps its first error.
type expressionParser struct {
	tokens []string
	err    error
}

func parseExpression(text string) (expression, error) {
	if len(text) > maxExpression {
		return nil, fmt.Errorf("it is longer than %d bytes", maxExpression)
	}
	p := expressionParser{tokens: expressionToken.FindAllString(text, -1)}
	e := p.conditional()
	if len(p.tokens) > 0 {
		p.fail()
	}
	return e, p.err
}

func (p *expressionParser) fail() {
	switch {
	case p.err != nil:
	case len(p.tokens) == 0:
		p.err = errors.New("it ends too soon")
	default:
		p.err = fmt.Errorf("it has an unexpected %.20q", p.tokens[0])
	}
	p.tokens = nil
}

func (p *expressionParser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *expressionParser) accept(token string) bool {
	if p.peek() != token {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *expressionParser) expect(token string) {
	if !p.accept(token) {
		p.fail()
	}
}

func (p *expressionParser) conditional() expression {
	condition := p.binary(0)
	if !p.accept("?") {
		return condition
	}
	yes := p.conditional()
	p.expect(":")
	no := p.conditional()
	return func(n uint64) uint64 {
		if condition(n) != 0 {
			return yes(n)
		}
		return no(n)
	}
}

func (p *expressionParser) binary(level int) expression {
	if level == len(precedence) {
		return p.operand()
	}
	e := p.binary(level + 1)
	for slices.Contains(precedence[level], p.peek()) {
		operator := p.peek()
		p.accept(operator)
		operate, left, right := operators[operator], e, p.binary(level+1)
		e = func(n uint64) uint64 { return operate(left(n), right(n)) }
	}
	return e
}

func (p *expressionParser) operand() expression {
	switch {
	case p.accept("n"):
		return func(n uint64) uint64 { return n }
	case p.accept("!"):
		e := p.operand()
		return func(n uint64) uint64 { return truth(e(n) == 0) }
	case p.accept("("):
		e := p.conditional()
		p.expect(")")
		return e
	}
	number, err := strconv.ParseUint(p.peek(), 10, 64)
	if err != nil {
		p.fail()
		return nil
	}
	p.accept(p.peek())
	return func(uint64) uint64 { return number }
}

// operators take a divisor of 0 as 1.
var operators = map[string]func(a, b uint64) uint64{
	"||": func(a, b uint64) uint64 { return truth(a != 0 || b != 0) },
	"&&": func(a, b uint64) uint64 { return truth(a != 0 && b != 0) },
	"==": func(a, b uint64) uint64 { return truth(a == b) },
	"!=": func(a, b uint64) uint64 { return truth(a != b) },
	"<":  func(a, b uint64) uint64 { return truth(a < b) },
	">":  func(a, b uint64) uint64 { return truth(a > b) },
	"<=": func(a, b uint64) uint64 { return truth(a <= b) },
	">=": func(a, b uint64) uint64 { return truth(a >= b) },
	"+":  func(a, b uint64) uint64 { return a + b },
	"-":  func(a, b uint64) uint64 { return a - b },
	"*":  func(a, b uint64) uint64 { return a * b },
	"/":  func(a, b uint64) uint64 { return a / max(b, 1) },
	"%":  func(a, b uint64) uint64 { return a % max(b, 1) },
}

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
