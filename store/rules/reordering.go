package rules

// ShareReordering gives r the reordering scores of another record. They must be read from that record's table.
func (r Record) ShareReordering(other Record) { r[1] = other[1] }
