package prose

import "slices"

const (
	widestTable   = 32 // columns whose header counts
	longestHeader = 4  // in words
)

// cells splits a row at its bars.
func cells(row []Word) (all [][]Word) {
	if row[0].Text == "|" {
		row = row[1:]
	}
	for len(row) > 0 {
		n := slices.IndexFunc(row, func(w Word) bool { return w.Text == "|" })
		if n < 0 {
			return append(all, row)
		}
		all = append(all, row[:n])
		row = row[n+1:]
	}
	return all
}

// headers returns the words that head each column. A long header counts as none.
func headers(row []Word) [][]Word {
	isNoWord := func(w Word) bool { return w.Text == Ref || w.Text == "?" || strength(w.Text) > 0 }
	columns := cells(slices.Clone(row))
	for i, cell := range columns {
		columns[i] = slices.DeleteFunc(cell, isNoWord)
		if len(columns[i]) > longestHeader || i >= widestTable {
			columns[i] = nil
		}
	}
	return columns
}

// withHeaders makes a sentence of a row, in which each cell follows its header:
// "CI: passing", or "blocked by #1" if the cell starts with a reference.
func withHeaders(row []Word, columns [][]Word) []Word {
	var words []Word
	for i, cell := range cells(row) {
		if !slices.ContainsFunc(cell, func(w Word) bool { return strength(w.Text) == 0 }) {
			continue // it is empty, or has only a dash
		}
		if i < len(columns) && len(columns[i]) > 0 {
			words = append(words, columns[i]...)
			if cell[0].Text != Ref {
				words = append(words, Word{Text: ":"})
			}
		}
		words = append(words, cell...)
		words = append(words, Word{Text: "|"})
	}
	return words
}
