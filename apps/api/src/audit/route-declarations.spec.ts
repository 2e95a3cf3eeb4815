import { Controller, Get, Post } from '@nestjs/common';
import { DiscoveryModule, NestFactory } from '@nestjs/core';
import { expect, it } from 'vitest';
import { Access } from '../access/access';
import { Records } from '../access/records';
import { RouteDeclarations } from './route-declarations';

async function startWith(...decorators) {
  class Things {
    list() {}
    make() {}
    helper() {}
  }
  const decorate = (name, all) =>
    Reflect.decorate(all, Things.prototype, name, Object.getOwnPropertyDescriptor(Things.prototype, name));
  Controller('things')(Things);
  decorate('list', [Get(), Access('read'), Records('nothing')]);
  decorate('make', [Post(), ...decorators]);
  const root = { module: DiscoveryModule, controllers: [Things], providers: [RouteDeclarations] };
  const app = await NestFactory.createApplicationContext(root, { logger: false, abortOnError: false });
  await app.close();
}

it('starts when each route is public or says what it records', async () => {
  await expect(startWith(Access('forms'), Records('form.created'))).resolves.toBeUndefined();
  await expect(startWith(Access('public'))).resolves.toBeUndefined();
});

it.each([
  ['@Records', [Access('forms')]],
  ['@Records, though it is for guests', [Access('guest')]],
  ['@Access', [Records('nothing')]],
])('does not start with a route that lacks %s', (_, decorators) =>
  expect(startWith(...decorators)).rejects.toThrow(/^Things\.make must declare/),
);
