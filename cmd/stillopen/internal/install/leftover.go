package install

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// The temporary copy of a file NAME is ".NAME.stillopen-tmp-DIGITS".
const tempMark = "stillopen-tmp-"

// deleteLeftovers deletes the temporary copies that killed runs left beside a file, or beside what it links to.
func (r *run) deleteLeftovers(path string) {
	target, _ := follow(path) // edit reports any trouble
	for _, path := range []string{path, cmp.Or(target, path)} {
		entries, _ := os.ReadDir(filepath.Dir(path))
		for _, entry := range entries {
			temp := filepath.Join(filepath.Dir(path), entry.Name())
			if r.DryRun || !entry.Type().IsRegular() || !isTemp(entry.Name(), filepath.Base(path)) {
				continue
			}
			if err := os.Remove(temp); err == nil {
				r.notef("Deleted %s, a temporary file that an interrupted run left.", temp)
			}
		}
	}
}

// isTemp reports whether name is surely that of a temporary copy of the file called original.
//
// Earlier releases wrote ".NAME.DIGITS" with a random 32-bit number, and people name backups so too.
// That form counts only with 9 or 10 digits, which no counter or process id has, and only if they
// are not a time: 2026013109, 2601310915, 3101202609, or Unix time from 2020 to 2033.
func isTemp(name, original string) bool {
	const aTime = `^(20)?[23]\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])|^\d{4}20[23]\d|^1[6-9]\d{8}$`
	suffix, named := strings.CutPrefix(name, "."+original+".")
	n, err := strconv.ParseUint(suffix, 10, 32)
	random := err == nil && n >= 1e8 && suffix[0] != '0' && !regexp.MustCompile(aTime).MatchString(suffix)
	return named && (random || regexp.MustCompile(`^`+tempMark+`\d+$`).MatchString(suffix))
}
