package imagefile

import (
	"encoding/json"
	"image"
)

// CellsKey starts the text chunk that holds a Cells, as JSON.
const CellsKey = "gridsh cells\x00"

// CellsVersion is the version of Cells that is written.
const CellsVersion = 1

// Cells says how to read an automaton back from a PNG. The top left pixel of each cell has its state's colour.
type Cells struct {
	Version int `json:"version"`
	// Size is that of the whole picture. An editor may change the picture and keep the chunk.
	Size [2]int `json:"size"`
	// Box is the left, top, width and height of the cells, in pixels.
	Box [4]int `json:"box"`
	// Scale is the side of a cell in pixels, or 0 if the picture is reduced.
	Scale int `json:"scale"`
	// Colors holds 0xRRGGBB for each state.
	Colors []uint32 `json:"colors"`
}

// Note returns the text of the chunk.
func (c Cells) Note() string {
	text, _ := json.Marshal(c) //nolint:errchkjson // it has only numbers
	return CellsKey + string(text)
}

// Area returns the box.
func (c Cells) Area() image.Rectangle {
	return image.Rect(0, 0, c.Box[2], c.Box[3]).Add(image.Pt(c.Box[0], c.Box[1]))
}

// CellsOf returns the note of a PNG, if it has one that fits the picture's bounds.
func CellsOf(file []byte, bounds image.Rectangle) (c Cells, ok bool) {
	if json.Unmarshal(PNGNote(file, CellsKey), &c) != nil {
		return Cells{}, false
	}
	for _, n := range c.Box {
		if n < 0 || n > largestImage {
			return Cells{}, false
		}
	}
	fits := c.Size == [2]int{bounds.Dx(), bounds.Dy()} && !c.Area().Empty() && c.Area().In(bounds)
	return c, fits && c.Version == CellsVersion && c.Scale >= 0 && len(c.Colors) >= 2 && len(c.Colors) <= 256
}
