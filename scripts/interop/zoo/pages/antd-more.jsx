import { AutoComplete, Button, Cascader, Form, Mentions, Rate, Segmented, Select, TimePicker, TreeSelect } from "antd";
import { mount } from "../react.jsx";
import { countries, send } from "../site.js";

const node = (name, ...children) => ({ value: name, label: name, title: name, children: children.length ? children : undefined });
const places = [node("Europe", node("Norway", node("Oslo"), node("Bergen")), node("Peru Street")), node("America", node("Peru", node("Lima")))];
mount(
  <Form style={{ width: 480 }} onFinish={(v) => send({ ...v, alarm: v.alarm?.format("HH:mm") })}>
    <Form.Item label="Office" name="office"><Cascader options={places} /></Form.Item>
    <Form.Item label="Depot" name="depot"><TreeSelect treeData={places} /></Form.Item>
    <Form.Item label="Stars" name="stars"><Rate /></Form.Item>
    <Form.Item label="Period" name="period"><Segmented options={["Daily", "Weekly"]} /></Form.Item>
    <Form.Item label="Alarm" name="alarm"><TimePicker format="HH:mm" /></Form.Item>
    <Form.Item label="Topics" name="topics"><Select mode="tags" /></Form.Item>
    <Form.Item label="Anywhere" name="free"><AutoComplete options={countries.map((value) => ({ value }))} /></Form.Item>
    <Form.Item label="Message" name="message"><Mentions options={[{ value: "ada" }]} /></Form.Item>
    <Button type="primary" htmlType="submit">Send</Button>
  </Form>,
);
