package maze

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/textutil"
)

// terrainKinds has '0' for what blocks and '1' for ground.
var terrainKinds = [256]byte{
	'.': '1', 'G': '1', 'g': '1', 'S': '1', 's': '1',
	'@': '0', 'O': '0', 'o': '0', 'T': '0', 't': '0', 'W': '0', 'w': '0',
}

// parseMovingAI reads a map of the Moving AI benchmarks.
func parseMovingAI(p page) (*Maze, error) {
	width, height, body, err := movingAIHeader(p)
	if err != nil {
		return nil, err
	}
	if err := checkSize(width, height); err != nil {
		return nil, &textfile.Error{Line: p.firstLine, Err: err}
	}
	rows := 0
	for y, row := range body.rows() {
		if n := inked(row); n > 0 && n != width {
			return nil, body.errorf(min(n, width), y, "the header says width %d, but this row has %s", width, textutil.Count(n, "cell"))
		} else if n > 0 {
			rows++
		}
	}
	if rows != height {
		return nil, textfile.Errorf(p.firstLine+p.height-1, 0,
			"the header says height %d, but the map has %s", height, textutil.Count(rows, "row"))
	}
	m := &Maze{floorPlan: newFloorPlan(width, height)}
	first := m.cellAt(0, 0)
	for y, row := range body.rows() {
		if inked(row) == 0 {
			continue
		}
		for x, char := range row[:width] {
			kind, c := terrainKinds[char], first+cell(x)
			if kind == 0 {
				return nil, body.unknown(row, x, y, "a Moving AI map is made of . G S (ground) and @ O T W (blocked)")
			}
			m.floor[c>>3] |= kind & 1 << (c & 7)
		}
		first += m.stride
	}
	return m, nil
}

// movingAIHeader returns the size that the header states, and the page below it.
func movingAIHeader(p page) (width, height int, body page, err error) {
	rest := p.text
	for line := p.firstLine; len(rest) > 0 && p.ctx.Err() == nil; line++ {
		var row []byte
		row, rest, _ = bytes.Cut(rest, []byte("\n"))
		row = bytes.Trim(row, blanks)
		key := firstWord(row)
		value := string(bytes.TrimLeft(row[min(len(key), len(row)):], blanks))
		switch key {
		case "":
		case "type":
			if !strings.EqualFold(value, "octile") {
				err = fmt.Errorf("the map's type is %s, and only octile is known", textutil.Quote(value))
			}
		case "height":
			height, err = wholeNumber(key, value)
		case "width":
			width, err = wholeNumber(key, value)
		case "map":
			if width > 0 && height > 0 {
				body = newPage(p.ctx, rest)
				body.firstLine += line
				return width, height, body, nil
			}
			err = errors.New("the header must give a height and a width, of at least 1, before 'map'")
		default:
			err = fmt.Errorf("expected type, height, width or map in the header, not %s", textutil.Quote(string(row)))
		}
		if err != nil {
			return 0, 0, page{}, &textfile.Error{Line: line, Err: err}
		}
	}
	return 0, 0, page{}, textfile.Errorf(p.firstLine+p.height-1, 0, "the header ends without a line that says 'map'")
}

func wholeNumber(what, text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		return 0, fmt.Errorf("the %s must be a whole number up to the limit of 2^28, not %s", what, textutil.Quote(text))
	}
	return n, nil
}

// WriteMovingAI writes the walls as a Moving AI map. That format has no start and no goal. It has no costs
// either, and a maze with costs is refused.
func (m *Maze) WriteMovingAI(w io.Writer) error {
	if m.weighted() {
		return errors.New("a Moving AI map cannot hold this maze's costs; save it as .txt or .png")
	}
	if _, err := fmt.Fprintf(w, "type octile\nheight %d\nwidth %d\nmap\n", m.height, m.width); err != nil {
		return err
	}
	_, err := w.Write(newSheet(m, [2]byte{'@', '.'}).text)
	return err
}

// A Scenario is one query of a Moving AI benchmark.
type Scenario struct {
	Line          int // in its file
	Bucket        int
	Map           string
	Width, Height int // of the map that it was written for
	From, To      image.Point
	Length        float64 // of a shortest route with diagonal moves, rounded
}

// maxScenarios is the most queries that a file of scenarios may hold.
const maxScenarios = 1 << 20

// ReadScenarios reads a Moving AI .scen file. A fault in it is a *textfile.Error.
func ReadScenarios(ctx context.Context, r io.Reader) ([]Scenario, error) {
	data, err := textfile.Read(ctx, r)
	if err != nil {
		return nil, err
	}
	p := newPage(ctx, data)
	if p.height == 0 && ctx.Err() == nil {
		return nil, textfile.Errorf(1, 0, "there are no scenarios, only blank space")
	}
	const longestLine = 4096
	const scenarioBytes = 200
	most := min(p.height, maxScenarios)
	if err := memory.Check(int64(most) * scenarioBytes); err != nil {
		return nil, err
	}
	scenarios := make([]Scenario, 0, most)
	for y, row := range p.rows() {
		line := p.firstLine + y
		switch {
		case inked(row) == 0:
			continue
		case inked(row) > longestLine:
			err = fmt.Errorf("a line of scenarios has at most %d bytes", longestLine)
		case y == 0:
			err = checkScenarioVersion(strings.Fields(strings.ToLower(string(row))))
		case len(scenarios) == maxScenarios:
			err = errors.New("the file is past the limit of 2^20 scenarios")
		default:
			scenarios = append(scenarios, Scenario{Line: line})
			err = scenarios[len(scenarios)-1].parse(strings.Fields(string(row)))
		}
		if err != nil {
			return nil, &textfile.Error{Line: line, Err: err}
		}
	}
	return scenarios, ctx.Err()
}

func checkScenarioVersion(words []string) error {
	if len(words) != 2 || words[0] != "version" {
		return errors.New("a file of scenarios starts with 'version 1'")
	}
	if words[1] != "1" && words[1] != "1.0" {
		return fmt.Errorf("scenarios of version %s are not known, only those of version 1", textutil.Quote(words[1]))
	}
	return nil
}

func (s *Scenario) parse(fields []string) error {
	if len(fields) < 9 {
		return fmt.Errorf("a scenario has 9 fields (bucket, map, width, height, start x y, goal x y, length), not %d", len(fields))
	}
	// Counting from the end lets the map's name hold spaces.
	numbers := fields[len(fields)-7:]
	s.Map = strings.Join(fields[1:len(fields)-7], " ")
	var err error
	if s.Bucket, err = wholeNumber("bucket", fields[0]); err != nil {
		return err
	}
	names := [...]string{"width", "height", "start's x", "start's y", "goal's x", "goal's y"}
	for i, n := range [...]*int{&s.Width, &s.Height, &s.From.X, &s.From.Y, &s.To.X, &s.To.Y} {
		if *n, err = wholeNumber(names[i], numbers[i]); err != nil {
			return err
		}
	}
	if s.Length, err = strconv.ParseFloat(numbers[6], 64); err != nil || !(s.Length >= 0) || math.IsInf(s.Length, 0) {
		return fmt.Errorf("the length must be a number, 0 or more, not %s", textutil.Quote(numbers[6]))
	}
	for _, end := range [...]image.Point{s.From, s.To} {
		if end.X >= s.Width || end.Y >= s.Height {
			return fmt.Errorf("(%d, %d) is off the %dx%d map", end.X, end.Y, s.Width, s.Height)
		}
	}
	return nil
}
