package view_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

func TestThePage(t *testing.T) {
	b := launch(t)
	for name, test := range map[string]func(*testing.T, *browser){
		"keyboard": stepsByKeyboard, "mouse": stepsByMouse, "livelock": goesRoundALoop, "hostile": showsHostileText,
		"schemes": followsTheColourScheme, "large": followsALargeRun, "oddities": showsOddities,
	} {
		t.Run(name, func(t *testing.T) { test(t, b) })
	}
}

const statusCells = "#entities td.status"

func stepsByKeyboard(t *testing.T, b *browser) {
	p := b.open(t, fromCorpus(t, "shout.as-printed"))
	assert.Equal(t, "step 8 of 8", p.text("#position"))
	assert.Equal(t, "Violated: termination", p.text("#verdict"))
	assert.Equal(t, "done|active|done", p.text(statusCells))
	assert.Equal(t, "1", p.text(".ended #entities .blamed th"))
	assert.Equal(t, "node|status|tree|parent|replies", p.text("#entities thead th"))

	p.press(kb.Home, kb.ArrowLeft)
	assert.Equal(t, "step 0 of 8", p.text("#position"))
	assert.Equal(t, "asleep|asleep|asleep", p.text(statusCells))
	assert.Empty(t, p.texts(".changed, #transit li, .token.present, .ended"))

	p.press(kb.ArrowRight, kb.ArrowDown)
	assert.Contains(t, p.text("#sentence"), "node 1 gets question from 0")
	assert.Equal(t, "asleep|{}|-1|0", p.text("#entities .current del"))
	assert.Equal(t, "active|{0}|0|1", p.text("#entities .changed span"))
	assert.Equal(t, []string{"1 → 2: question (sent in step 2)", "1 → 0: yes (sent in step 2)", "0 → 2: question (sent in step 1)"}, p.texts("#transit li"))
	assert.Len(t, p.texts(".token.present"), 3)
	assert.Len(t, p.texts(".event.future"), 6)

	p.press(kb.End, kb.ArrowRight, kb.ArrowUp)
	assert.Equal(t, "step 7 of 8", p.text("#position"))
	assert.Equal(t, "1 → 2: question (sent in step 2)", p.text("#transit li"), "the No overtook it")
}

func stepsByMouse(t *testing.T, b *browser) {
	p := b.open(t, fromCorpus(t, "shout.as-printed"))
	for _, click := range []struct {
		on     string
		across float64
		step   int
	}{
		{"#back", 0.5, 7}, {"#first", 0.5, 0}, {"#next", 0.5, 1}, {"#last", 0.5, 8},
		{`.event[data-step="3"] path`, 0.5, 3}, {`.row[data-step="6"]`, 0.99, 6}, {"#slider", 0.5, 4},
	} {
		p.click(click.on, click.across)
		assert.Equal(t, fmt.Sprintf("step %d of 8", click.step), p.text("#position"), click.on)
	}
	p.press(kb.ArrowRight)
	assert.Equal(t, "step 5 of 8", p.text("#position"), "a key moves one step though the slider has the focus")
}

func goesRoundALoop(t *testing.T, b *browser) {
	c := fromCorpus(t, "flooding.never-done")
	first, last := len(c.Steps)-c.Loop+1, len(c.Steps)
	p := b.open(t, c)
	p.press(kb.ArrowRight)
	assert.Equal(t, fmt.Sprintf("step %d of %d", first, last), p.text("#position"))
	assert.Equal(t, fmt.Sprintf("steps %d to %d repeat for ever", first, last), p.text("#remark"))
	p.press(kb.ArrowLeft)
	assert.Empty(t, p.text("#remark"))
}

func showsHostileText(t *testing.T, b *browser) {
	p := b.open(t, hostile(t))
	assert.Contains(t, p.text("#sentence"), "fails")
	p.press(kb.ArrowLeft)
	for _, place := range []string{"head title", "#protocol", "#verdict", "#reason", "#setting", "#legend", "#sentence", "#transit", statusCells, "#entities td:last-child"} {
		assert.Contains(t, p.text(place), markup, place)
	}
	assert.Empty(t, p.texts("img"))
	assert.Len(t, p.texts("script"), 2)
}

func followsTheColourScheme(t *testing.T, b *browser) {
	p := b.open(t, fromCorpus(t, "shout.as-printed"))
	for scheme, want := range map[string]string{"light": "rgb(255, 255, 255)", "dark": "rgb(13, 17, 23)"} {
		p.prefer(scheme)
		assert.Equal(t, want, evaluate[string](p, "getComputedStyle(document.body).backgroundColor"))
	}
}

func followsALargeRun(t *testing.T, b *browser) {
	c := large(t)
	assert.Greater(t, len(c.Steps), 1000)
	p := b.open(t, c)
	p.click("#slider", 0.4)
	p.press(kb.ArrowRight)
	step := evaluate[int](p, `Number(document.getElementById("slider").value)`)
	assert.InDelta(t, 0.4, float64(step)/float64(len(c.Steps)), 0.05)

	want := make([]string, c.Instance.Nodes())
	for i, s := range c.Steps {
		if i < step {
			want[s.Node] = string(s.After.Observe().Status)
		} else if want[s.Node] == "" {
			want[s.Node] = string(s.Before.Observe().Status)
		}
	}
	assert.Equal(t, want, p.texts(statusCells+":not(.changed), "+statusCells+" span"))
	assert.True(t, evaluate[bool](p, `{ const r = document.querySelector(".event.current path").getBoundingClientRect();
		document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2).matches(".event.current path") }`), "the current event is in sight")
}

func showsOddities(t *testing.T, b *browser) {
	for name, c := range oddities(t) {
		t.Run(name, func(t *testing.T) {
			p := b.open(t, c)
			p.press(kb.Home, kb.ArrowRight, kb.End)
			assert.Equal(t, fmt.Sprintf("step %d of %[1]d", len(c.Steps)), p.text("#position"))
			assert.Len(t, p.texts(statusCells), c.Instance.Nodes())
			assert.Equal(t, name == "stillborn", p.texts(statusCells)[1] == "unknown")
		})
	}
}
