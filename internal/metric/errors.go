package metric

// appendErrors appends the distance from the nearest reference, the first on a tie, and that one's length.
func (r *reference) appendErrors(stats Stats, hypothesis []int32, distance func(a, b []int32) int) Stats {
	var errors, length int
	for i, words := range r.coded {
		if d := distance(hypothesis, words); i == 0 || d < errors {
			errors, length = d, len(words)
		}
	}
	return append(stats, int64(errors), int64(length))
}

// editDistance is the fewest words to insert, delete or replace.
func editDistance(a, b []int32) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i, x := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j, y := range b {
			if x != y {
				diagonal++
			}
			row[j+1], diagonal = min(diagonal, row[j]+1, row[j+1]+1), row[j+1]
		}
	}
	return row[len(b)]
}

// bagDistance is editDistance if words could move freely.
func bagDistance(a, b []int32) int {
	left, shared := map[int32]int{}, 0
	for _, word := range b {
		left[word]++
	}
	for _, word := range a {
		left[word]--
		if left[word] >= 0 {
			shared++
		}
	}
	return max(len(a), len(b)) - shared
}
