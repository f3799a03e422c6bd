package life

import "sync"

// Hensel notation gives a letter to each way of arranging n live neighbours,
// up to rotation and reflection. The arrangements of 5, 6 and 7 neighbours are
// those of 3, 2 and 1 with live and dead exchanged.

// henselLetters returns, in alphabetical order, the letters that may follow a count.
func henselLetters(count int) string {
	return [...]string{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"}[min(count, 8-count)]
}

// henselPictures draws one member of each class, in the order of henselLetters.
var henselPictures = [...][3]string{
	1: {
		"O.. .O.",
		"... ...",
		"... ...",
	},
	2: {
		"OO. O.O .O. ... O.. ..O",
		"... ... O.. O.O ..O ...",
		"... ... ... ... ... O..",
	},
	3: {
		"OO. O.O .O. OOO .OO .O. O.O .OO O.. O..",
		"O.. ... O.O ... O.. ..O O.. ... O.O ..O",
		"... O.. ... ... ... O.. ... O.. ... O..",
	},
	4: {
		"OOO O.O .O. O.O .O. OO. OOO .OO OO. O.. .OO O.O ..O",
		"O.. ... O.O O.O O.O ..O ... ..O O.O O.O O.. ..O O.O",
		"... O.O .O. ... O.. O.. O.. O.. ... O.. O.. O.. O..",
	},
}

// allLetters returns the set of every arrangement of count neighbours. The
// single arrangement of 0 or 8 has no letter, and takes index 0.
func allLetters(count int) uint16 {
	return 1<<max(1, len(henselLetters(count))) - 1
}

// henselExample returns a neighbourhood in the given class, with a dead centre.
func henselExample(count, letter int) uint16 {
	if count > 4 {
		return henselExample(8-count, letter) ^ mooreMask
	}
	var n uint16
	for bit := range 9 {
		if henselPictures[count][bit/3][4*letter+bit%3] == 'O' {
			n |= 1 << bit
		}
	}
	return n
}

// henselClasses maps a neighbourhood with a dead centre to the index of its letter.
var henselClasses = sync.OnceValue(func() *[neighbourhoods]uint8 {
	var classes [neighbourhoods]uint8
	for count := 1; count < 8; count++ {
		for letter := range len(henselLetters(count)) {
			n := henselExample(count, letter)
			// Alternating two reflections whose axes are 45 degrees apart
			// visits all eight orientations.
			for range 4 {
				n = transposed(n)
				classes[n] = uint8(letter)
				n = upsideDown(n)
				classes[n] = uint8(letter)
			}
		}
	}
	return &classes
})

func transposed(n uint16) (t uint16) {
	for bit := range 9 {
		t |= n >> bit & 1 << (bit%3*3 + bit/3)
	}
	return t
}

func upsideDown(n uint16) uint16 { return n>>6 | n&0b111_000 | n&0b111<<6 }
