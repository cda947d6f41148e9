import { Button, Checkbox, DatePicker, Form, Input, InputNumber, Radio, Select, Slider, Switch } from "antd";
import { mount } from "../react.jsx";
import { asOptions, colours, countries, rooms, send } from "../site.js";

const day = (value) => value?.format("YYYY-MM-DD");
mount(
  <Form style={{ width: 480 }} initialValues={{ colours: ["id-Blue"] }} onFinish={(v) => send({ ...v, start: day(v.start), end: day(v.end) })}>
    <Form.Item label="Name" name="name" rules={[{ required: true }]}><Input allowClear /></Form.Item>
    <Form.Item label="Guests" name="guests"><InputNumber /></Form.Item>
    <Form.Item label="Capped" name="capped"><InputNumber max={10} /></Form.Item>
    <Form.Item label="Country" name="country"><Select placeholder="Choose" options={asOptions(countries)} /></Form.Item>
    <Form.Item label="Origin" name="origin"><Select showSearch={{ optionFilterProp: "label" }} options={asOptions(countries)} /></Form.Item>
    <Form.Item label="Room" name="room"><Select options={asOptions(rooms)} /></Form.Item>
    <Form.Item label="Colours" name="colours"><Select mode="multiple" options={asOptions(colours)} /></Form.Item>
    <Form.Item label="Absent" name="absent"><Select showSearch options={asOptions(countries)} /></Form.Item>
    <Form.Item label="Start" name="start"><DatePicker format="DD/MM/YYYY" /></Form.Item>
    <Form.Item label="End" name="end"><DatePicker inputReadOnly /></Form.Item>
    <Form.Item label="Size" name="size"><Radio.Group optionType="button" options={["Small", "Large"]} /></Form.Item>
    <Form.Item label="Extras" name="extras"><Checkbox.Group options={["Wifi", "Parking", "Cot"]} /></Form.Item>
    <Form.Item label="News" name="news"><Switch /></Form.Item>
    <Form.Item label="Volume" name="volume"><Slider /></Form.Item>
    <Form.Item label="Code" name="code"><Input.OTP length={4} /></Form.Item>
    <Button type="primary" htmlType="submit">Send</Button>
  </Form>,
);
