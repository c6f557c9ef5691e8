package git

// A graph is a part of a history, for questions of ancestry that are too many to put to git.
type graph struct {
	parents   map[string][]string
	histories map[string]map[string]bool // of the commits that have been asked about
}

func graphOf(commits []Commit) *graph {
	g := &graph{parents: map[string][]string{}, histories: map[string]map[string]bool{}}
	for _, c := range commits {
		g.parents[c.ID] = c.Parents
	}
	return g
}

func (g *graph) has(id string) bool {
	_, has := g.parents[id]
	return has
}

// holds reports whether a commit is tip, or can be reached from it within the graph.
func (g *graph) holds(tip, commit string) bool {
	history, known := g.histories[tip]
	if known {
		return history[commit]
	}
	history = map[string]bool{}
	for queue := []string{tip}; len(queue) > 0; queue = queue[1:] {
		if id := queue[0]; !history[id] {
			history[id] = true
			queue = append(queue, g.parents[id]...)
		}
	}
	g.histories[tip] = history
	return history[commit]
}

// fork returns the commit at which the first parents of tip leave the graph, or
// nothing if they end in it.
func (g *graph) fork(tip string) []string {
	for g.has(tip) {
		if len(g.parents[tip]) == 0 {
			return nil
		}
		tip = g.parents[tip][0]
	}
	return []string{tip}
}

// boundary returns the parents of some commits that are not among them.
func boundary(commits []Commit) []string {
	inside := graphOf(commits)
	var outside []string
	for _, c := range commits {
		for _, parent := range c.Parents {
			if !inside.has(parent) {
				outside = append(outside, parent)
			}
		}
	}
	return outside
}
