import { ToggleGroup } from "radix-ui";
import { Button, Calendar, CalendarCell, CalendarGrid, GridList, GridListItem, Heading, Label, ListBox, ListBoxItem, Slider, SliderThumb, SliderTrack, Tab, TabList, Tabs, Tag, TagGroup, TagList, ToggleButton, ToggleButtonGroup, Tree, TreeItem, TreeItemContent } from "react-aria-components";
import { StateForm, mount } from "../react.jsx";
import { colours } from "../site.js";

const each = (Item, names) => names.map((name) => <Item key={name} id={name}>{name}</Item>);
const Branch = ({ name, children }) => (
  <TreeItem id={name} textValue={name}><TreeItemContent>{children && <Button slot="chevron">▸</Button>}{name}</TreeItemContent>{children}</TreeItem>
);
const thumb = { width: 16, height: 16, background: "gray" };
mount(
  <StateForm initial={{ tags: [], list: [], rows: [], align: [], office: [], price: [10, 90], day: "", tab: "", view: "List", style: [] }}>
    {(s, set) => {
      const choosing = (name, selectionMode) => ({ selectionMode, selectedKeys: s[name], onSelectionChange: (keys) => set(name)([...keys]) });
      return (
        <>
          <TagGroup {...choosing("tags", "multiple")}><Label>Tags</Label><TagList>{each(Tag, colours)}</TagList></TagGroup>
          <ListBox aria-label="Paint" {...choosing("list", "single")}>{each(ListBoxItem, colours)}</ListBox>
          <GridList aria-label="Inks" {...choosing("rows", "multiple")}>{each(GridListItem, colours)}</GridList>
          <ToggleButtonGroup aria-label="Alignment" {...choosing("align", "single")}>{each(ToggleButton, ["Left", "Right"])}</ToggleButtonGroup>
          <Tree aria-label="Office" {...choosing("office", "single")}><Branch name="Norway"><Branch name="Oslo" /></Branch><Branch name="Peru"><Branch name="Lima" /></Branch></Tree>
          <Slider value={s.price} onChange={set("price")}>
            <Label>Price</Label>
            <SliderTrack style={{ height: 20 }}><SliderThumb index={0} aria-label="From" style={thumb} /><SliderThumb index={1} aria-label="To" style={thumb} /></SliderTrack>
          </Slider>
          <Calendar aria-label="Day" onChange={(day) => set("day")(String(day))}>
            <header><Button slot="previous">◀</Button><Heading /><Button slot="next">▶</Button></header>
            <CalendarGrid>{(date) => <CalendarCell date={date} />}</CalendarGrid>
          </Calendar>
          <Tabs onSelectionChange={set("tab")}><TabList aria-label="Delivery">{each(Tab, ["Post", "Pick up"])}</TabList></Tabs>
          <ToggleGroup.Root type="single" aria-label="Layout" value={s.view} onValueChange={set("view")}>
            {["List", "Cards"].map((name) => <ToggleGroup.Item key={name} value={name}>{name}</ToggleGroup.Item>)}
          </ToggleGroup.Root>
          <ToggleGroup.Root type="multiple" aria-label="Style" value={s.style} onValueChange={set("style")}>
            {["Bold", "Italic", "Small"].map((name) => <ToggleGroup.Item key={name} value={name}>{name}</ToggleGroup.Item>)}
          </ToggleGroup.Root>
        </>
      );
    }}
  </StateForm>,
);
