package lua51

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// farthestField bounds a date's fields and years, as C's int does.
const farthestField = 1<<31 - 1

func osDifftime(t *thread) int { return t.give(t.boxInt(t.checkInt(1) - t.optionalInt(2, 0))) }

func osTime(t *thread) int {
	if t.absent(1) {
		return t.giveNumber(float64(time.Now().Unix()))
	}
	date := t.checkTable(1)
	const required = -1
	field := func(name string, otherwise int) int {
		x, ok := asNumber(t.GetField(date, name))
		switch n := truncate(x); {
		case ok && -farthestField <= n && n <= farthestField:
			return n
		case ok:
			t.fail("field '%s' is out of range in date table", name)
		case otherwise == required:
			t.fail("field '%s' missing in date table", name)
		}
		return otherwise
	}
	second, minute, hour := field("sec", 0), field("min", 0), field("hour", 12)
	day, month, year := field("day", required), field("month", required), field("year", required)
	moment := time.Date(year, time.Month(month), day, hour, minute, second, 0, time.Local)
	// An isdst that disagrees with the calendar says that the fields are on the other clock.
	if summer := t.GetField(date, "isdst"); !isNil(summer) && lua.LVAsBool(summer) != moment.IsDST() {
		if moment.IsDST() {
			moment = moment.Add(time.Hour)
		} else {
			moment = moment.Add(-time.Hour)
		}
	}
	return t.giveNumber(float64(moment.Unix()))
}

func osDate(t *thread) int {
	format, utc := strings.CutPrefix(t.optionalString(1, "%c"), "!")
	seconds := t.optionalInt(2, int(time.Now().Unix()))
	if max(seconds, -seconds) > farthestField*365*24*3600 {
		return t.give(lua.LNil)
	}
	moment := time.Unix(int64(seconds), 0)
	if utc {
		moment = moment.UTC()
	}
	if format == "*t" {
		return t.give(t.dateTable(moment))
	}
	var result strings.Builder
	for {
		plain, rest, found := strings.Cut(format, "%")
		if !found || rest == "" {
			t.write(&result, format)
			return t.giveString(result.String())
		}
		t.write(&result, plain)
		t.write(&result, datePart(moment, rest[0]))
		format = rest[1:]
	}
}

func (t *thread) dateTable(moment time.Time) *lua.LTable {
	table := t.CreateTable(0, 9)
	set := func(name string, n int) { table.RawSetString(name, lua.LNumber(n)) }
	set("year", moment.Year())
	set("month", int(moment.Month()))
	set("day", moment.Day())
	set("hour", moment.Hour())
	set("min", moment.Minute())
	set("sec", moment.Second())
	set("wday", int(moment.Weekday())+1)
	set("yday", moment.YearDay())
	table.RawSetString("isdst", lua.LBool(moment.IsDST()))
	return table
}

// dateLayouts holds the conversions of strftime that Go's layouts can express.
var dateLayouts = [256]string{
	'a': "Mon", 'A': "Monday", 'b': "Jan", 'h': "Jan", 'B': "January", 'c': "Mon Jan _2 15:04:05 2006",
	'd': "02", 'e': "_2", 'D': "01/02/06", 'x': "01/02/06", 'F': "2006-01-02", 'H': "15", 'I': "03", 'j': "002",
	'm': "01", 'M': "04", 'n': "\n", 'p': "PM", 'P': "pm", 'r': "03:04:05 PM", 'R': "15:04", 'S': "05", 't': "\t",
	'T': "15:04:05", 'X': "15:04:05", 'y': "06", 'z': "-0700", 'Z': "MST", '%': "%",
}

// datePart is one conversion of strftime in the C locale. An unknown one stands for itself.
func datePart(moment time.Time, letter byte) string {
	if layout := dateLayouts[letter]; layout != "" {
		return moment.Format(layout)
	}
	sinceSunday := int(moment.Weekday())
	sinceMonday := (sinceSunday + 6) % 7
	isoYear, isoWeek := moment.ISOWeek()
	twoDigits := func(n int) string { return fmt.Sprintf("%02d", n) }
	switch letter {
	case 'C':
		return twoDigits(moment.Year() / 100)
	case 'g':
		return twoDigits(isoYear % 100)
	case 'G':
		return strconv.Itoa(isoYear)
	case 'k':
		return fmt.Sprintf("%2d", moment.Hour())
	case 'l':
		return fmt.Sprintf("%2d", (moment.Hour()+11)%12+1)
	case 's':
		return strconv.FormatInt(moment.Unix(), 10)
	case 'u':
		return strconv.Itoa(sinceMonday + 1)
	case 'U':
		return twoDigits((moment.YearDay() + 6 - sinceSunday) / 7)
	case 'V':
		return twoDigits(isoWeek)
	case 'w':
		return strconv.Itoa(sinceSunday)
	case 'W':
		return twoDigits((moment.YearDay() + 6 - sinceMonday) / 7)
	case 'Y':
		return strconv.Itoa(moment.Year())
	}
	return string([]byte{'%', letter})
}
