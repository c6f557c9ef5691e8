package main

import "stillopen/schema"

// wrongVerdicts counts the numbers that are missing, repeated, not asked for,
// or judged against the truth. Doubt is right only about a corrupted answer.
func wrongVerdicts(asked []int, belief *schema.Belief, truth map[int]string, corrupted bool) (wrong int) {
	const doubt = "?"
	said := map[int][]string{}
	for _, n := range belief.StillOpen {
		said[n] = append(said[n], "OPEN")
	}
	for _, f := range belief.Falsified {
		if f.State == "OPEN" {
			wrong++
		}
		said[f.Number] = append(said[f.Number], f.State)
	}
	for _, u := range belief.Unverifiable {
		state := doubt
		if u.Reason == schema.NotFound {
			state = "" // what truth gives for a number that is no pull request
		}
		said[u.Number] = append(said[u.Number], state)
	}
	for _, n := range asked {
		if s := said[n]; len(s) != 1 || s[0] != truth[n] && (s[0] != doubt || !corrupted) {
			wrong++
		}
		delete(said, n)
	}
	return wrong + len(said)
}
