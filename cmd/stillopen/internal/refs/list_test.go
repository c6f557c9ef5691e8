package refs_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/schema"
)

const pull = "https://github.com/acme/board/pull/"

// read returns a list with "my/default" as the default repository.
func read(input string) ([]schema.Ref, error) {
	list := refs.NewList("github.com")
	if err := list.AddInput(strings.NewReader(input)); err != nil {
		return nil, err
	}
	return list.Resolve(func() (schema.Repo, error) { return schema.Repo{Owner: "my", Name: "default"}, nil })
}

func accepted() map[string][]string {
	return map[string][]string{
		"[my/default#12 my/default#7]": {
			"12 7", "#12,#7", "12;\r\n7;\r\n", "\n\t12\n\n7\n12", "12\r7", "12\t7\n", "12 7 MY/default#12",
			`"12", '#7'`, "`#12` “7”", "<#12>. #7.", "- 12\n* #7", "1. 12\n\n2.\t#7.\n", "~~~ text\n12\n7\n~~~\n",
			"[12, 7]", " [12.0,\r\n7, 12]\n", `[{"number":12,"title":"5 fixes","author":{"number":9}},{"number":7,"repository":{"name":"default"}}]`, "\u00a0[12,7]\u00a0", `{"number":12,"repo":"Default","body":"` + pull + `13"} 7`,
			"[12][7]", `[[],[[12]],["#7"]]`, `{"number":"12","url":null} {"number":7,"repo":null}`, "12\n[7]", "\x1b[1;39m[\x1b[0m12,7]\x1b[m", "```json\n[12,7]\n```",
			"12\tMove 5 cards\t6\tOPEN\t2026-07-29T08:00:00Z\n7\t\"url\turl\tDRAFT\t2026-07-28T08:00:00Z\n",
			"\t12\tpr\tfix\tOPEN\n\t7\tBump\tnumber\tMERGED\n", "number\ttitle\tauthor\tdraft\n12\ta\tb\tno\n7\ta\tb\tyes\n",
			"number\ttitle\tbody\n12\ta\t\"two\nlines\"\n7\tb\t\"code\n\tindented\"\n", "number\ttitle\n12\t\"Quoted\n7\t13\"\n7\t5\" disk\n",
			"PR\n12\n7", "id,Number\n1,12.0\n,\n2,#7\nid,Number\n3,7", "sep=;\nWeek 31;;\nA, b;\"NUMBER\";c\n1,5;12;\"two\n9;9;lines\"\n2,5; 7 ;\n",
			"title\tnumber\n5\" disk\t12\n\"Why\" not\t7\n", "title, number\n\"a, 5\", 12\nb, 7\n", "Gr\xf6\xdfe,number\n\xe4,12\n\xfc,7\n",
		},
		"[my/default#7]":                  {"5 6 more\npr\n7", "5\ta\tb\topen?\npr\n7", `{"number":7,"repo":{"name":"default","owner":"my"}}`},
		"[my/default#101 my/default#102]": {"101,102"},
		"[]":                              {"[]", " [ ]\n", "[][[]]"},
		"[acme/board#12 acme/board#7]": {
			"acme/board#12 ACME/Board#7.", pull + "12/files " + pull + "7#issuecomment-1", "https://GitHub.com/acme/board/pull/12?w=1\n7", pull + "12/,7",
			"github.com/acme/board/pull/12 https://www.github.com/acme/board/pull/7.", "https://api.github.com/repos/acme/board/pulls/12 7",
			"[[WIP] 2, or 3](" + pull + "12), \"<" + pull + "7>\".", "[5](" + pull + "12)\n[#6](<" + pull + "7>).",
			`[{"number":12,"url":"https://api.github.com/repos/acme/board/issues/12","html_url":"` + pull + `12"},7]`,
			`[{"number":12,"repository":{"name":"board","nameWithOwner":"acme/board"}},7]`, `{"number":12,"repository":{"full_name":"acme/board"}} 7`,
			`{"url":"` + pull + `12","repo":"board"}{"repository":"https://github.com/acme/board","number":7}`,
			"acme/board\t12\topen\t5\t\t2026-07-29T08:00:00Z\nacme/board\t7\tmerged\tBump\tdeps\t2026-07-28T08:00:00Z\n",
			`{"number":12,"Repository":{"name":"board","owner":{"login":"acme"}}} 7`, `{"number":12,"permalink":"` + pull + `12"} 7`,
			"number,Link\n12," + pull + "12\n7,\n", "12\tTitle\t" + pull + "12\tOPEN\n7\tTitle\tfix\tOPEN\n",
			"Repository,PR\nacme/board,12\n,7\n", "number;url\n12;" + pull + "12\n;" + pull + "7\n",
		},
		"[acme/big#7 my/default#7]":              {"acme/big#7 7"},
		"[acme/big#7 acme/board#7 acme/board#8]": {"acme/big#7 " + pull + "7 8", `[{"repo":"acme/big","number":7},"` + pull + `7","acme/board#8"]`},
	}
}

func TestInputAsPeopleAndToolsWriteIt(t *testing.T) {
	for want, inputs := range accepted() {
		for _, input := range inputs {
			for _, saved := range savings(input) {
				if got, err := read(saved); err != nil || fmt.Sprint(got) != want {
					t.Errorf("%q: got %v, %v; want %s", saved, got, err, want)
				}
			}
		}
	}
}

// savings returns input as it is, and as Windows programs save it.
func savings(input string) []string {
	crlf := "\uFEFF" + strings.ReplaceAll(strings.ReplaceAll(input, "\r\n", "\n"), "\n", "\r\n")
	var little, big []byte
	for _, unit := range utf16.Encode([]rune(crlf)) {
		little, big = append(little, byte(unit), byte(unit>>8)), append(big, byte(unit>>8), byte(unit))
	}
	return []string{input, crlf, string(little), string(big)}
}

func numbered(format string, count int) string {
	var b strings.Builder
	for n := range count {
		fmt.Fprintf(&b, format, n+1)
	}
	return b.String()
}

func refused() map[string]string {
	return map[string]string{
		"": "empty", "\uFEFF ,\r\n": "empty", "```\n```": "empty", "\x1b[0m": "empty",
		"7 0": `"0"`, "1.5": `"1.5"`, "16.000": `"16.000"`, "1-5": `"1-5"`, "-7": `"-7"`, "1,024": `"024"`, "2147483648": `"2147483648"`,
		"- 16,129;\n- 16,133 ": "thousands", "number\ttitle\n12\t\"Quoted\n13\tSupport 13\"": "quotation mark",
		`{"number":7,"repository":{"name":"other"}}`: `"other", which is not`,
		"16,129\r\n16,133":                           `"16,133" could be one number or two`, "1\u202f129\n7\n1\u202f133\n": "thousands",
		"7\x00\n\x00": "UTF-16", "\x1b[2J": `"\x1b[2J"`, "7 of them are open": "stillopen scan", "fix/login": "--branch", "refs/pull/7/merge": "git ref",
		"7.": `"7."`, "2. #7": `"2."`, "1. #7\n#8": `"1."`, "1.\n2.": `"1."`, "1[a](7)": "1[a]", "[7] 8 [a](9)": "JSON", "```7\n8\n```": "```7", "a/b##7": "##7",

		"[7": "not whole JSON", "[7.5]": `"7.5"`, "[7.0e1]": `"7.0e1"`, "[null]": `"null"`, `["7 8"]`: `"7 8"`, `[{"Number":7}]`: "no number",
		`{"number":7,"number":8}`: "duplicate", `{"total_count":1,"items":[{"number":7}]}`: "no number", `{"number":7,"url":5}`: "must be a string",
		"pr,repo\n7," + strings.Repeat("a", 101):                        "is not a repository",
		`{"number":7,"repo":"board"}`:                                   `"board", which is not my/default`,
		`{"number":7,"url":"` + pull + `8"}`:                            "different pull requests",
		`{"repo":"acme/big","url":"` + pull + `8"}`:                     "both acme/board and acme/big",
		`[{"number":7,"url":"https://github.com/acme/board/issues/7"}]`: "URL of an issue",
		`[{"number":7,"url":"https://git.test/acme/board/pull/7"}]`:     "git.test",

		"http://github.com/acme/board/pull/7": "--host", pull + "7x": "7x", pull + "7/../8": "../8", pull + "7/" + pull + "8": "pull/8",
		"9 " + pull + "7 https://github.com/acme/big/pull/8": `"9" could be in acme/board or in acme/big`,

		"number\ttitle\n12\t\"Quoted\n13\t\"": "quotation mark", "12\ta\tb\tOPEN\n7\ta\n": "line 2: \"7\\ta\" is not a row of",

		"Week 31\n12\ta\tb\tOPEN\npr\n7":           "above the header",
		"pr,repo\n7,default\n7,DEFAULT\n7,other\n": `"other", which is not`,
		"id,comments\n12,3\n":                      "names no number", "12\tOPEN\tAn issue\tbug\t2026\n7\tOPEN\tAnother\t\t2026\n": "names no number",
		"12\nPR\n7": "line 1", "12,Move\nNumber,Title\n7,Bump": "above the header", "number,title\n": "no row", "Check this, PR": "no row",
		"title,number\nMove, 5,12\n": "line 2", "title,number\n\"a,5\n": "not valid CSV", "number\n12\n\nTotal: 1\n": "line 4", "number,title\n,Move\n": "no number",
		"number;a\n16,129;b": `"16,129"`, "number;a\n16.000;b": `"16.000"`, "number,pr\n1,12\n": "different pull requests",

		numbered("%d\n", 1001): `1,000 pull requests, from "my/default#1001"`, numbered("%d\n", 5000): "1,000", numbered("a/r%d#1 ", 51): `50 repositories, from "a/r51#1"`,
	}
}

func TestInputThatCouldMisleadIsRefused(t *testing.T) {
	for input, says := range refused() {
		if got, err := read(input); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%.60q: got %v, %v; want %s", input, got, err, says)
		}
	}
}

func TestRepeatsDoNotCountTowardsTheLimit(t *testing.T) {
	const fourWays = `%d "#%[1]d" "my/default#%[1]d" {"number":%[1]d,"repo":"default"} {"url":"my/default#%[1]d","repo":"Default"} `
	if got, err := read(numbered(fourWays, 1000)); len(got) != 1000 {
		t.Errorf("%d, %v", len(got), err)
	}
}

// FuzzInput checks that nothing is invented, that an error stays short, and that
// the way a list was saved changes nothing.
func FuzzInput(f *testing.F) {
	for _, inputs := range accepted() {
		for _, input := range inputs {
			f.Add(input)
		}
	}
	for input := range refused() {
		f.Add(input[:min(len(input), 200)])
	}
	f.Fuzz(func(t *testing.T, input string) {
		list, err := read(input)
		if err != nil && len(err.Error()) > 3000 {
			t.Errorf("a long error: %v", err)
		}
		if !utf8.ValidString(input) || strings.ContainsAny(input, "\uFEFF\x1b\\%") { // these can spell a number in other ways
			return
		}
		for _, ref := range list {
			if !strings.Contains(input, strconv.Itoa(ref.Number)) {
				t.Errorf("%v is not in the input", ref)
			}
		}
		for _, saved := range savings(input) {
			if again, againErr := read(saved); fmt.Sprint(again) != fmt.Sprint(list) || (err == nil) != (againErr == nil) {
				t.Errorf("%v, %v; but as %q: %v, %v", list, err, saved, again, againErr)
			}
		}
	})
}
