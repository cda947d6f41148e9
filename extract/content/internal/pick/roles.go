package pick

import (
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// A role is something that an element's tag, ARIA role or names suggest. Authors write class
// names in English whatever the page's language.
type role uint8

const (
	mainTag role = iota
	articleTag
	navTag
	asideTag
	headerTag
	footerTag
	formTag
	listTag
	figureTag
	captionTag
	quoteTag
	tableTag
	detailsTag
	sectionTag
	dialogTag
	articleBody
	muted
	navName
	sidebarName
	footerName
	headerName
	commentName
	relatedName
	shareName
	adName
	consentName
	overlayName
	signupName
	crumbName
	pagerName
	authorName
	metaName
	tagName
	captionName
	hiddenName
	contentName
	postName
	proseName
	mainName
	titleName
	productName
	priceName
	reviewName
	cardName
	listName
	sliderName
	filterName
	faqName
	tabName
	tocName
	buttonName
	heroName
	forumName
	signatureName
	summaryName
	noticeName
	formName
	embedName
	referenceName
	legalName
	docName
	widgetName
	roles
)

// roleWords lists for each role its tags ("<nav"), ARIA roles ("=navigation") and name words.
var roleWords = [roles]string{
	mainTag:       "<main =main",
	articleTag:    "<article =article",
	navTag:        "<nav =navigation =menu =menubar",
	asideTag:      "<aside =complementary",
	headerTag:     "<header =banner",
	footerTag:     "<footer =contentinfo",
	formTag:       "<form <label <fieldset =search",
	listTag:       "<ul <ol <dl =list",
	figureTag:     "<figure",
	captionTag:    "<figcaption",
	quoteTag:      "<blockquote",
	tableTag:      "<table",
	detailsTag:    "<details =tabpanel",
	sectionTag:    "<section",
	dialogTag:     "<dialog =dialog =alertdialog",
	navName:       "nav navbar navigation menu submenu megamenu mega dropdown topbar skip subnav navbox",
	sidebarName:   "sidebar aside rail side secondary",
	footerName:    "footer foot colophon bottom",
	headerName:    "header masthead head",
	commentName:   "comment comments respond disqus commentlist",
	relatedName:   "related recommended recommendations recommendation popular trending similar more recent latest upsell recirc suggested also teaser outbrain taboola",
	shareName:     "share sharing social sharedaddy follow addthis",
	adName:        "ad ads advert advertisement sponsor sponsored promo promotion banner adsbygoogle",
	consentName:   "cookie cookies consent gdpr cmplz cky onetrust",
	overlayName:   "modal popup overlay drawer dialog lightbox tooltip popover offcanvas flyout",
	signupName:    "newsletter subscribe subscription signup login register optin cta",
	crumbName:     "breadcrumb breadcrumbs crumbs",
	pagerName:     "pagination pager prev previous next paging",
	authorName:    "author byline bio profile user username avatar contributor",
	metaName:      "meta date time timestamp published updated stats info",
	tagName:       "tag tags category categories topics badge label",
	captionName:   "caption credit credits gallery photo image figure media",
	hiddenName:    "hidden hide none invisible mobile print sticky",
	contentName:   "content contents body",
	postName:      "post article entry story blog hentry news",
	proseName:     "prose rich richtext rte wysiwyg markdown editor paragraph text copy",
	mainName:      "main primary",
	titleName:     "title heading headline name subtitle",
	productName:   "product products pdp sku",
	priceName:     "price pricing cart buy shipping",
	reviewName:    "review reviews rating testimonial testimonials stars",
	cardName:      "card cards tile item",
	listName:      "list grid results result listing collection feed archive",
	sliderName:    "slider carousel swiper slick slide slides",
	filterName:    "filter filters facet facets sort search toolbar",
	faqName:       "faq faqs accordion question collapse toggle",
	tabName:       "tab tabs panel",
	tocName:       "toc anchor jump outline",
	buttonName:    "button btn buttons actions action controls vote reaction reactions",
	heroName:      "hero intro lead standfirst dek",
	forumName:     "message thread topic reply answer forum discussion postbody",
	signatureName: "signature sig quote",
	summaryName:   "description desc summary excerpt overview details detail specs specification specifications features feature",
	noticeName:    "note notice alert callout admonition warning tip",
	formName:      "form field input contact",
	embedName:     "embed twitter tweet instagram video player",
	referenceName: "footnote footnotes references reference citation sources reflist",
	legalName:     "disclaimer disclosure copyright legal affiliate",
	docName:       "doc docs documentation api",
	widgetName:    "widget",
}

type roleSet uint64

func setOf(list ...role) (set roleSet) {
	for _, r := range list {
		set |= 1 << r
	}
	return set
}

func (s roleSet) has(r role) bool { return s&(1<<r) != 0 }

type vocabulary struct{ tags, aria, names map[string]roleSet }

var knownWords = sync.OnceValue(func() vocabulary {
	v := vocabulary{map[string]roleSet{}, map[string]roleSet{}, map[string]roleSet{}}
	for r, words := range roleWords {
		for word := range strings.FieldsSeq(words) {
			switch word[0] {
			case '<':
				v.tags[word[1:]] |= 1 << r
			case '=':
				v.aria[word[1:]] |= 1 << r
			default:
				v.names[word] |= 1 << r
			}
		}
	}
	return v
})

func rolesOf(n *html.Node) roleSet {
	v := knownWords()
	set := v.tags[n.Data]
	name := func(text string) {
		for word := range dom.Words(text) {
			set |= v.names[word]
		}
	}
	if n.DataAtom == 0 {
		name(n.Data)
	}
	for _, a := range n.Attr {
		switch a.Key {
		case "class":
			for class := range strings.FieldsSeq(a.Val) {
				// These name a state, a breakpoint or the post's topics, not the element.
				prefix, _, dashed := strings.Cut(class, "-")
				if strings.ContainsAny(class, ":[") || dashed && strings.Contains(" has no with is tag category overflow text ", " "+prefix+" ") {
					continue
				}
				name(class)
			}
		case "itemprop":
			if a.Val == "articleBody" || a.Val == "text" {
				set |= 1 << articleBody
			}
			name(a.Val)
		case "id", "data-testid", "data-component":
			name(a.Val)
		case "role":
			set |= v.aria[a.Val]
		case "aria-hidden", "data-nosnippet", "hidden", "inert":
			if a.Val != "false" {
				set |= 1 << muted
			}
		}
	}
	return set
}
