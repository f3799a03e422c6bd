package webpage

// Numbered adds a list whose items count from 1.
func (p *Page) Numbered(items ...[]Span) { p.block("numbered", items) }

// Verbatim adds prose that keeps its layout.
func (p *Page) Verbatim(text string) { p.block("verbatim", text) }
