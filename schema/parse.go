package schema

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"
)

// A Parser turns the arguments of a tool call into a [Request]. It is safe for
// concurrent use.
type Parser struct {
	host        string
	defaultRepo Repo

	// rules holds the input schema property by property. Validating the whole
	// object would stop at the first fault, and a refusal names them all.
	rules map[string]*jsonschema.Resolved

	// number is the rule for an item of believedOpen, apart from the array's own.
	number *jsonschema.Resolved
}

// NewParser returns a Parser that takes repository URLs on host, and uses
// defaultRepo, which may be zero, for calls that name no repository.
func NewParser(host string, defaultRepo Repo) *Parser {
	p := &Parser{host: host, defaultRepo: defaultRepo, rules: map[string]*jsonschema.Resolved{}}
	properties := Input(defaultRepo, false).Properties
	numbers := properties["believedOpen"]
	p.number = resolve(numbers.Items)
	numbers.Items = nil
	for name, property := range properties {
		p.rules[name] = resolve(property)
	}
	return p
}

func resolve(s *jsonschema.Schema) *jsonschema.Resolved {
	rule, err := s.Resolve(nil)
	if err != nil {
		panic(err) // the schema is this package's own
	}
	return rule
}

// Parse tidies arguments and validates them against the input schema. Its
// error is an [InvalidInput] that names every faulty argument.
func (p *Parser) Parse(arguments []byte) (Request, error) {
	args, err := split(arguments)
	if err != nil {
		return Request{}, refusal([]error{err}, nil, false)
	}
	repo, repoFault, ownerFault := p.repo(args["repo"], args["owner"])
	state, stateFault := p.state(args["state"])
	limit, limitFault := p.limit(args["limit"])
	numbers, numbersFault := p.believedOpen(args["believedOpen"])
	keys, aboutOne := misleadingKeys(args, len(numbers) == 0 && numbersFault == nil)
	if err := refusal([]error{repoFault, ownerFault, stateFault, limitFault, numbersFault}, keys, aboutOne); err != nil {
		return Request{}, err
	}
	return Request{Repo: repo, State: state, Limit: limit, BelievedOpen: numbers}, nil
}

// split returns the members of the arguments object that are not blank.
func split(arguments []byte) (map[string]jsontext.Value, error) {
	if len(arguments) == 0 {
		return nil, nil
	}
	var args map[string]jsontext.Value
	err := json.Unmarshal(arguments, &args, jsontext.AllowInvalidUTF8(true))
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && errors.Is(err, jsontext.ErrDuplicateName) {
		return nil, fmt.Errorf("%s is given twice; give it once", quote(syntax.JSONPointer.LastToken()))
	}
	if err != nil {
		return nil, errors.New("arguments must be a JSON object with any of " + argumentNames)
	}
	maps.DeleteFunc(args, func(_ string, v jsontext.Value) bool { return blank(v) })
	return args, nil
}

// repo reads the repo argument, and the owner that some clients send beside it.
func (p *Parser) repo(repoArg, ownerArg jsontext.Value) (_ Repo, repoFault, ownerFault error) {
	owner, _ := text(ownerArg)
	if ownerArg != nil && !validOwner(owner) {
		owner = ""
		ownerFault = fault("owner", show(ownerArg)+" is not valid", ownerRemedy)
	}
	repo, repoFault := p.namedRepo(repoArg, owner)
	if repoFault == nil && owner != "" && !strings.EqualFold(owner, repo.Owner) {
		ownerFault = fault("owner", show(ownerArg)+" is not the owner of "+quote(repo.String()), ownerRemedy)
	}
	return repo, repoFault, ownerFault
}

const ownerRemedy = "give repo alone, as OWNER/NAME"

// namedRepo reads the repo argument. A bare name belongs to owner, or else to
// the owner of the default repository.
func (p *Parser) namedRepo(arg jsontext.Value, owner string) (Repo, error) {
	if arg == nil {
		if p.defaultRepo.IsZero() {
			return Repo{}, fault("repo", "it is missing, and this server has no default", "give OWNER/NAME")
		}
		return p.defaultRepo, nil
	}
	name, _ := text(arg)
	if !strings.Contains(name, "/") {
		name = cmp.Or(owner, p.defaultRepo.Owner) + "/" + name
	}
	repo, err := ParseRepo(name, p.host)
	if err != nil {
		return Repo{}, fault("repo", show(arg)+" is not valid", err.Error())
	}
	return repo, nil
}

func (p *Parser) state(arg jsontext.Value) (State, error) {
	if arg == nil {
		return Open, nil
	}
	state, _ := text(arg)
	state = strings.ToLower(state)
	if p.rules["state"].Validate(state) != nil {
		return "", fault("state", show(arg)+" is not valid", "give open, closed, merged or all")
	}
	return State(state), nil
}

func (p *Parser) limit(arg jsontext.Value) (int, error) {
	digits, quoted := text(arg)
	if !quoted {
		digits = string(arg)
	}
	limit, ok := integer(digits)
	if arg == nil || ok && limit == 0 {
		return defaultLimit, nil
	}
	if !ok || p.rules["limit"].Validate(limit) != nil {
		return 0, fault("limit", show(arg)+" is not valid", fmt.Sprintf("give an integer from 1 to %d", maxLimit))
	}
	return limit, nil
}

func (p *Parser) believedOpen(arg jsontext.Value) ([]int, error) {
	if arg == nil {
		return nil, nil
	}
	var problem string
	switch numbers, offender := numberList(arg); {
	case offender != nil:
		problem = show(offender) + " is not a pull request number"
	case p.rules["believedOpen"].Validate(numbers) != nil || !p.inRange(numbers):
		problem = explain(numbers)
	default:
		return numbers, nil
	}
	return nil, fault("believedOpen", problem,
		fmt.Sprintf("give an array of at most %d distinct integers from 1 to %d, such as [12, 34]", MaxBelieved, MaxNumber))
}

// inRange reports whether the schema admits each of numbers. Its rule is a
// range, and is slow to apply, so it is shown only the least and the greatest.
func (p *Parser) inRange(numbers []int) bool {
	return len(numbers) == 0 || p.number.Validate(slices.Min(numbers)) == nil && p.number.Validate(slices.Max(numbers)) == nil
}

// explain says in a few words why the schema refused numbers. The validator's
// own message echoes the whole input.
func explain(numbers []int) string {
	if len(numbers) <= MaxBelieved {
		for i, n := range numbers {
			if n < 1 || n > MaxNumber {
				return strconv.Itoa(n) + " is out of range"
			}
			if slices.Contains(numbers[:i], n) {
				return strconv.Itoa(n) + " is repeated"
			}
		}
	}
	return strconv.Itoa(len(numbers)) + " numbers are too many"
}
