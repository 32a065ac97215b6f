package view_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/counterexamples/view"
)

// A browser is a headless Chromium with one tab.
type browser struct {
	ctx context.Context

	mu        sync.Mutex
	incidents []string // requests, console messages, exceptions and dialogs
}

func launch(t *testing.T) *browser {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("chromium is not on PATH")
	}
	require.NoError(t, err)
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.WindowSize(1366, 860),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it does not start as root otherwise
	}
	for _, name := range []string{"quic", "background-networking", "component-update", "sync", "dev-shm-usage"} {
		options = append(options, chromedp.Flag("disable-"+name, true))
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b := &browser{ctx: ctx}
	require.NoError(t, chromedp.Listen(ctx, b.record))
	return b
}

func (b *browser) record(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		b.incidents = append(b.incidents, e.Request.URL)
	case *log.EventEntryAdded:
		b.incidents = append(b.incidents, e.Entry.Text)
	case *runtime.EventExceptionThrown:
		b.incidents = append(b.incidents, fmt.Sprintf("%+v", e.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled, *page.EventJavascriptDialogOpening:
		b.incidents = append(b.incidents, fmt.Sprintf("%T", e))
	}
}

// A tab shows one page to one test.
type tab struct {
	*browser
	t *testing.T
}

// open loads a page from a file. The test fails if the page has any incident
// but the request for that file.
func (b *browser) open(t *testing.T, c *counterexamples.Counterexample) tab {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	require.NoError(t, os.WriteFile(path, []byte(written(t, view.HTML, c)), 0o600))
	address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
	t.Cleanup(func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		assert.Equal(t, []string{address}, b.incidents)
		b.incidents = nil
	})
	p := tab{b, t}
	p.do(chromedp.Navigate(address))
	return p
}

func (p tab) do(action chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	require.NoError(p.t, chromedp.Do(p.ctx, action))
}

func evaluate[T any](p tab, format string, args ...any) T {
	p.t.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
	require.NoError(p.t, err)
	return result
}

func (p tab) press(keys ...string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

// click moves the mouse to a fraction of an element's width, and clicks.
func (p tab) click(selector string, across float64) {
	p.t.Helper()
	at := evaluate[[2]float64](p, `{ const r = document.querySelector(%q).getBoundingClientRect();
		[r.x + r.width * %v, r.y + r.height / 2] }`, selector, across)
	p.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (p tab) texts(selector string) []string {
	p.t.Helper()
	return evaluate[[]string](p, `[...document.querySelectorAll(%q)].map((e) => e.textContent)`, selector)
}

func (p tab) text(selector string) string {
	p.t.Helper()
	return strings.Join(p.texts(selector), "|")
}

func (p tab) prefer(scheme string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	require.NoError(p.t, err)
}
