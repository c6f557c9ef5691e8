package main

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"stillopen/schema"
)

const pull = "https://github.com/acme/board/pull/"

func TestInputAsPeopleTypeAndSaveIt(t *testing.T) {
	for want, inputs := range map[string][]string{
		"[12 7]": {
			"12 7", "#12,#7", "12;\r\n7;\r\n", "\n\t12\n\n7\n12", "12\r7", "\uFEFF12, 7",
			"\xff\xfe1\x002\x00\r\x00\n\x007\x00", "\xfe\xff\x001\x002\x00 \x007",
			"[12, 7]", "\uFEFF [12.0,\r\n7, 12]\n", `[{"number":12,"title":"5 fixes","author":{"number":9}},{"number":7}]`,
		},
		"[101 102 103]": {"101,102,103"},
		"[]":            {"[]", " [ ]\n"},
		"acme/board[12 7]": {
			pull + "12/files " + pull + "7#issuecomment-1", "https://GitHub.com/acme/board/pull/12?w=1\n7", pull + "12/,7",
			`[{"number":12,"url":"` + pull + `12"},7]`,
			`[{"number":12,"url":"https://api.github.com/repos/acme/board/pulls/12","html_url":"` + pull + `12"},7]`,
			`[{"number":12,"repository":{"name":"board","nameWithOwner":"acme/board"}},7]`,
		},
	} {
		for _, input := range inputs {
			b, err := readBelief([]string{"-"}, strings.NewReader(input), "github.com")
			if err != nil || fmt.Sprint(b.repo.String(), b.numbers) != want {
				t.Errorf("%q: got %+v, %v; want %s", input, b, err, want)
			}
		}
	}
}

func TestInputThatCouldMisleadIsRefused(t *testing.T) {
	var many strings.Builder
	for n := range schema.MaxBelieved + 1 {
		fmt.Fprintln(&many, n+1)
	}
	for input, says := range map[string]string{
		"": "empty", "\uFEFF ,\r\n": "empty", many.String(): `more than 100 pull requests, from "101"`,
		"7 0": `"0"`, "1.5": `"1.5"`, "1-5": `"1-5"`, "-7": `"-7"`, "1,024": `"024"`, "2147483648": `"2147483648"`,
		"16,129\r\n16,133": `"16,129" could be one number or two`, "1\u202f129\n7\n1\u202f133\n": "thousands",
		"number\n7": `"number"`, "7\x00\n\x00": `"7\x00"`, "acme/board#7": `"acme/board#7"`, "\x1b[2J": `"\x1b[2J"`,
		"[7": "not one JSON array", "[7][8]": "not one JSON array", `{"number":7}`: `"{\"number\":7}"`,
		"[7.5]": `"7.5"`, "[7.0e1]": `"7.0e1"`, "[null]": `"null"`, `[{"Number":7}]`: "Number", `[{"number":7,"number":8}]`: ":8}",
		`[{"number":7,"url":"` + pull + `8"}]`:                                                                  "not the URL of number 7",
		`[{"number":7,"url":"https://github.com/acme/board/issues/7"}]`:                                         "issues/7",
		`[{"number":7,"repository":{"nameWithOwner":"a/b"}},{"number":7,"repository":{"nameWithOwner":"c/d"}}]`: "one repository at a time",
		"https://git.test/acme/board/pull/7":                                                                    "git.test",
		"https://github.com/acme/board/issues/7":                                                                "issues/7",
		pull + "7x":                                                                                             "7x",
		pull + "7/../8":                                                                                         "../8",
		pull + "7/" + pull + "8":                                                                                "pull/8",
		pull + "7 https://github.com/acme/big/pull/8":                                                           "acme/big",
		`[{"number":7,"url":"https://git.test/acme/board/pull/7"}]`:                                             "git.test",
	} {
		if _, err := readBelief([]string{"-"}, strings.NewReader(input), "github.com"); !strings.Contains(fmt.Sprint(err), says) {
			t.Errorf("%.60q: got %v, want %s", input, err, says)
		}
	}
}

func TestOutputForATerminal(t *testing.T) {
	var out bytes.Buffer
	belief := &schema.Belief{StillOpen: []int{7}, Falsified: []schema.Falsified{{Number: 12, State: "CLOSED"}}}
	err := printLines(&out, []int{12, 7}, belief, true)
	complain(&out, errors.New("bad\x1b[2J\u202e\nfile"))
	if want := "12  \x1b[31mclosed\x1b[0m\n7   \x1b[32mopen\x1b[0m\n" + `stillopen: bad\x1b[2J\u202e\nfile` + "\n"; err != nil || out.String() != want {
		t.Errorf("got %q, %v", &out, err)
	}
}
