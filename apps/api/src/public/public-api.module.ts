import { Module } from '@nestjs/common';
import { IntakeModule } from '@waybill/submissions';
import { HostedFormController } from './hosted-form.controller';
import { PlainPostController } from './plain-post.controller';
import { PublicFormsController } from './public-forms.controller';

@Module({
  imports: [IntakeModule],
  controllers: [HostedFormController, PlainPostController, PublicFormsController],
})
export class PublicApiModule {}
