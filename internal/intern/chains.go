package intern

// Chains is a [Memo] for pairs whose first numbers are dense, have few partners
// each, and are looked up soon after one another if they are close. Entries stay
// in the order of their making, which keeps them in the cache.
type Chains struct {
	Reserve  Reserve
	first    []int32  // by a: its latest link, plus one
	pages    [][]link // of linksPerPage each, after a first that grows
	count    int32
	overflow Memo
}

type link struct{ b, value, next int32 }

const (
	linksPerPage = 1 << 18
	maxChain     = 8
)

// Get looks up a pair.
func (c *Chains) Get(a, b int32) (int32, bool) {
	if int(a) >= len(c.first) {
		return 0, false
	}
	length := 0
	for i := c.first[a]; i != 0; length++ {
		l := &c.pages[uint32(i-1)/linksPerPage][uint32(i-1)%linksPerPage]
		if l.b == b {
			return l.value, true
		}
		i = l.next
	}
	if length < maxChain {
		return 0, false
	}
	return c.overflow.Get(a, b)
}

// Put sets the value of a new pair, and returns it.
func (c *Chains) Put(a, b, value int32) int32 {
	if missing := int(a) + 1 - len(c.first); missing > 0 {
		c.first = Grow(c.Reserve, c.first, missing)
		c.first = c.first[:cap(c.first)]
	}
	length := 0
	for i := c.first[a]; i != 0; length++ {
		i = c.pages[uint32(i-1)/linksPerPage][uint32(i-1)%linksPerPage].next
	}
	if length == maxChain {
		c.overflow.Reserve = c.Reserve
		return c.overflow.Put(a, b, value)
	}
	if c.count%linksPerPage == 0 {
		c.pages = append(c.pages, Make[link](c.Reserve, min(int(c.count), linksPerPage))[:0])
	}
	page := &c.pages[len(c.pages)-1]
	*page = append(Grow(c.Reserve, *page, 1), link{b, value, c.first[a]})
	c.count++
	c.first[a] = c.count
	return value
}
