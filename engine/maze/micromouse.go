package maze

import (
	"bytes"
	"image"
	"slices"
	"strconv"

	"github.com/gridsh/gridsh/engine/textfile"
)

// Two micromouse formats list the walls of each room. They count x from the west and y from the south, and a wall
// stands if either of its rooms says so. Each room, wall and post becomes one cell of the map.

// A room has a bit for the wall in each direction.
type room struct {
	image.Point
	walls byte
}

// fromRooms makes the map of so many columns and rows of rooms, which must all be listed.
func fromRooms(columns, rows int, rooms []room) (*Maze, error) {
	m, err := solid(2*columns+1, 2*rows+1)
	if err != nil {
		return nil, err
	}
	middle := func(r room) cell { return m.cellAt(2*r.X+1, 2*(rows-r.Y)-1) }
	for _, r := range rooms {
		m.floor.set(middle(r))
		for _, step := range m.steps() {
			m.floor.set(middle(r) + step)
		}
	}
	for _, r := range rooms {
		for d, step := range m.steps() {
			if r.walls>>d&1 != 0 {
				m.floor.unset(middle(r) + step)
			}
		}
	}
	return m, nil
}

// isWallBytes recognises a .maz file: a byte for each of 16x16 or 32x32 rooms, column by column.
func isWallBytes(data []byte) bool {
	return (len(data) == 16*16 || len(data) == 32*32) && slices.Max(data) < 1<<4 && len(bytes.TrimSpace(data)) > 0
}

func parseWallBytes(data []byte) *Maze {
	side := 16
	if len(data) > side*side {
		side = 32
	}
	rooms := make([]room, len(data))
	for i, walls := range data {
		rooms[i] = room{image.Pt(i/side, i%side), walls}
	}
	m, _ := fromRooms(side, side, rooms) // The size is within the limit.
	return m
}

// isWallList recognises a .num file: a line "x y north east south west" for each room, with 1 for a wall. Six columns
// of 0 and 1 might as well be cells, unless each of their lines is another room.
func isWallList(p page) bool {
	var seen []image.Point
	for _, row := range p.rows() {
		if inked(row) == 0 {
			continue
		}
		r, ok := parseRoom(row)
		if !ok || slices.Contains(seen, r.Point) {
			return false
		}
		if seen = append(seen, r.Point); len(seen) > 4 {
			break
		}
	}
	return slices.Contains(seen, image.Point{}) || len(seen) > 4
}

func parseRoom(row []byte) (r room, ok bool) {
	const longestLine = 256
	if inked(row) > longestLine {
		return r, false
	}
	words := bytes.Fields(row)
	if len(words) != 6 {
		return r, false
	}
	for d, word := range words[2:] {
		if string(word) != "0" && string(word) != "1" {
			return r, false
		}
		r.walls |= (word[0] - '0') << d
	}
	x, errX := strconv.ParseUint(string(words[0]), 10, 27)
	y, errY := strconv.ParseUint(string(words[1]), 10, 27)
	r.Point = image.Pt(int(x), int(y))
	return r, errX == nil && errY == nil
}

func parseWallList(p page) (*Maze, error) {
	var rooms []room
	var lines []int
	columns, rows := 0, 0
	for y, row := range p.rows() {
		if inked(row) == 0 {
			continue
		}
		r, ok := parseRoom(row)
		if !ok {
			return nil, textfile.Errorf(p.firstLine+y, 0, "a line of a .num file is x, y, and 0 or 1 for the walls to the north, east, south and west")
		}
		rooms, lines = append(roomForOne(rooms, 32), r), append(lines, p.firstLine+y)
		columns, rows = max(columns, r.X+1), max(rows, r.Y+1)
	}
	if len(rooms) < columns*rows {
		return nil, textfile.Errorf(p.firstLine+p.height-1, 0, "a maze of %dx%d rooms needs %d lines, and this .num file has %d",
			columns, rows, columns*rows, len(rooms))
	}
	listed := make([]bool, columns*rows)
	for i, r := range rooms {
		if listed[r.Y*columns+r.X] {
			return nil, textfile.Errorf(lines[i], 0, "the room %s is listed twice", pointName(r.Point))
		}
		listed[r.Y*columns+r.X] = true
	}
	return fromRooms(columns, rows, rooms)
}
